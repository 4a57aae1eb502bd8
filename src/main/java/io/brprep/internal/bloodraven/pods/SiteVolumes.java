package io.brprep.internal.bloodraven.pods;

import io.brprep.internal.bloodraven.group.Backup;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The volumes of a site's pod. A spec cannot add any, so an extra container mounts only these. */
public record SiteVolumes(Group group, Optional<Group> stored, ClusterView cluster) {
  private static final Set<String> ALWAYS = Set.of("data", "conf", "config");
  private static final Set<String> WITH_ACCOUNTS = Set.of("init-users", "creds-replication");
  private static final String TLS = "tls";

  public Fact<Boolean> has(String volume) {
    if (ALWAYS.contains(volume)) {
      return Fact.known(true);
    }
    if (volume.equals(TLS)) {
      return Fact.known(group.security().tlsSecret().isPresent());
    }
    for (Group.Account account : Group.Account.values()) {
      if (volume.equals("creds-" + Words.id(account).replace("-", ""))) {
        return Fact.known(group.security().accounts().containsKey(account));
      }
    }
    if (WITH_ACCOUNTS.contains(volume) && !group.security().accounts().isEmpty()) {
      return Fact.known(true);
    }
    return cluster
        .siteDeployments(group.id())
        .fold(present -> shownBy(present, volume), gap -> unshown(gap));
  }

  /** Point-in-time recovery and encryption bring volumes whose names only a Deployment shows. */
  private Fact<Boolean> shownBy(List<SiteDeployment> deployments, String volume) {
    boolean sameFeatures = stored.isPresent() && features(stored.get()).equals(features(group));
    if (deployments.isEmpty() || !sameFeatures) {
      return unshown(
          new Gap(
              Gap.Cause.UNTELLING,
              "volume " + volume,
              "no Deployment shows the volumes that the pod will have"));
    }
    return Fact.known(
        deployments.stream().allMatch(each -> each.template().volumes().containsKey(volume)));
  }

  private Fact<Boolean> unshown(Gap gap) {
    return features(group).contains(true) ? Fact.unknown(gap) : Fact.known(false);
  }

  private static List<Boolean> features(Group group) {
    Optional<Backup.Storage> archive = group.backup().archive().flatMap(Backup.Profile::storage);
    return List.of(
        archive.filter(Backup.S3.class::isInstance).isPresent(),
        archive.filter(Backup.Pvc.class::isInstance).isPresent(),
        group.security().encryptedAtRest().isPresent(),
        group.security().dsnSecret().isPresent());
  }
}
