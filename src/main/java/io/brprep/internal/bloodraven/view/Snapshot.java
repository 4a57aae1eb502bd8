package io.brprep.internal.bloodraven.view;

import io.brprep.internal.bloodraven.group.BackupRun;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.Budget;
import io.brprep.internal.kubernetes.objects.Lease;
import io.brprep.internal.kubernetes.objects.LimitRange;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Secret;
import io.brprep.internal.kubernetes.objects.Storage;
import io.brprep.internal.kubernetes.objects.StorageClass;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What was read of a cluster, once, for all the groups of a run.
 *
 * @param secrets known to be empty if the server says that there is no such Secret
 */
public record Snapshot(
    boolean isOffline,
    Fact<Nodes> nodes,
    Pods pods,
    Storage storage,
    Fact<Map<String, List<Budget>>> budgetsByNamespace,
    Fact<List<StorageClass>> storageClasses,
    Fact<Boolean> servesDnsEndpoints,
    Peers peers,
    Lookup<ObjectId, Optional<Secret>> secrets,
    Lookup<ObjectId, Boolean> claims,
    Lookup<ObjectId, Boolean> serviceAccounts,
    Lookup<String, List<LimitRange>> limitRanges,
    Lookup<String, List<Lease>> leases,
    Lookup<String, List<BackupRun>> backups,
    Lookup<String, List<BackupRun.Verification>> verifications) {

  /** Knows nothing. */
  public static final Snapshot OFFLINE =
      new Snapshot(
          true,
          Fact.unknown(Gap.offline("nodes")),
          Pods.UNREAD,
          Storage.UNREAD,
          Fact.unknown(Gap.offline("poddisruptionbudgets")),
          Fact.unknown(Gap.offline("storageclasses")),
          Fact.unknown(Gap.offline("dnsendpoints")),
          new Peers(Map.of(), List.of(Gap.offline("other groups"))),
          Lookup.none("secrets"),
          Lookup.none("persistentvolumeclaims"),
          Lookup.none("serviceaccounts"),
          Lookup.none("limitranges"),
          Lookup.none("leases"),
          Lookup.none("mysqlbackups"),
          Lookup.none("mysqlbackupverifications"));

  /** A Secret as it would be stored: the one that the input brings, or else the cluster's. */
  public Fact<Optional<Secret>> secret(ObjectId id, Map<String, Fact<Optional<Secret>>> brought) {
    Fact<Optional<Secret>> given = brought.get(id.name());
    return given != null ? given : secrets.get(id);
  }

  /** Facts by object or by namespace. One that was not asked for is unknown. */
  public record Lookup<K, V>(String resource, Map<K, Fact<V>> facts) {
    public static <K, V> Lookup<K, V> none(String resource) {
      return new Lookup<>(resource, Map.of());
    }

    public Fact<V> get(K key) {
      Fact<V> fact = facts.get(key);
      return fact == null ? Fact.unknown(Gap.offline(resource)) : fact;
    }
  }
}
