package io.brprep.internal.bloodraven.view;

import static java.util.stream.Collectors.groupingBy;

import io.brprep.internal.bloodraven.group.BackupRun;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.bloodraven.group.decode.Secrets;
import io.brprep.internal.bloodraven.group.decode.SiteObjects;
import io.brprep.internal.bloodraven.group.decode.Surroundings;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.Budget;
import io.brprep.internal.kubernetes.objects.Lease;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Secret;
import io.brprep.internal.kubernetes.objects.StorageClass;
import io.brprep.internal.kubernetes.objects.decode.Workloads;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How the objects that a group names or depends on are read. */
final class Topics {
  static final Topic<ObjectId, Optional<Secret>> SECRETS =
      Topic.byName(Resource.SECRETS, Secrets::from);
  static final Topic<ObjectId, Optional<ObjectId>> CLAIMS =
      Topic.byName(Resource.CLAIMS, ObjectId::of);
  static final Topic<ObjectId, Optional<ObjectId>> SERVICE_ACCOUNTS =
      Topic.byName(Resource.SERVICE_ACCOUNTS, ObjectId::of);

  static final Topic<String, List<Lease>> LEASES =
      Topic.byNamespace(
          Resource.LEASES, lease -> Optional.of(Surroundings.lease(lease)), Lease::id);
  static final Topic<String, List<BackupRun>> BACKUPS =
      Topic.byNamespace(
          Resource.BACKUPS, dump -> Optional.of(Surroundings.backupRun(dump)), BackupRun::id);
  static final Topic<String, List<BackupRun.Verification>> VERIFICATIONS =
      Topic.byNamespace(
          Resource.VERIFICATIONS, Surroundings::verification, BackupRun.Verification::id);

  static final Topic<ObjectId, List<SitePod>> SITE_PODS =
      Topic.byGroup(Resource.PODS, Pruning.GROUP, SiteObjects::pod, SitePod::group);

  static final Topic<Topic.Whole, List<StorageClass>> STORAGE_CLASSES =
      Topic.all(
          Resource.STORAGE_CLASSES,
          Selection.ALL,
          object -> Optional.of(Surroundings.storageClass(object)));
  static final Topic<Topic.Whole, Map<String, List<Budget>>> BUDGETS =
      Topic.once(Resource.BUDGETS.plural(), Topics::budgets);
  static final Topic<Topic.Whole, Boolean> SERVES_DNS_ENDPOINTS =
      Topic.once(
          Resource.DNS_ENDPOINTS.plural(), reads -> reads.objects().serves(Resource.DNS_ENDPOINTS));

  private Topics() {}

  private static Fact<Map<String, List<Budget>>> budgets(Reads reads) {
    return reads
        .objects()
        .list(
            Resource.BUDGETS,
            ObjectReader.NO_NAMESPACE,
            Selection.ALL.without(Pruning.BUDGET),
            budget -> Optional.of(Workloads.budget(budget)))
        .map(budgets -> budgets.stream().collect(groupingBy(budget -> budget.id().namespace())));
  }
}
