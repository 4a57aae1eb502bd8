package io.brprep.internal.bloodraven.pods;

import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Topic;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.podadmission.LimitDefaults;
import io.brprep.internal.kubernetes.podadmission.LimitRange;
import io.brprep.internal.kubernetes.podadmission.NamespaceRules;
import io.brprep.internal.kubernetes.podadmission.ResourceQuota;
import io.brprep.internal.kubernetes.podadmission.SecurityLevel;
import io.brprep.internal.kubernetes.podadmission.ServerVersion;
import java.util.List;
import java.util.Optional;

/** What a cluster shows of a namespace's rules for pods, and of its claims. */
public record NamespaceView(ClusterView cluster, String name) {
  private static final Topic<String, List<LimitRange>> LIMIT_RANGES =
      Topic.byNamespace(
          Resource.LIMIT_RANGES, range -> Optional.of(LimitRange.from(range)), LimitRange::id);
  private static final Topic<String, List<ResourceQuota>> QUOTAS =
      Topic.byNamespace(
          Resource.QUOTAS, quota -> Optional.of(ResourceQuota.from(quota)), ResourceQuota::id);
  private static final Topic<ObjectId, Optional<SecurityLevel>> SECURITY_LEVEL =
      Topic.byName(Resource.NAMESPACES, SecurityLevel::from);
  private static final Topic<ObjectId, Optional<Boolean>> CLAIM_IS_DELETING =
      Topic.byName(
          Resource.CLAIMS, claim -> claim.path("metadata").hasNonNull("deletionTimestamp"));
  private static final Topic<Topic.Whole, Integer> MINOR_VERSION =
      Topic.once("the version of Kubernetes", reads -> reads.objects().minorVersion());

  /** A namespace that is yet to be created has no labels. */
  public NamespaceRules rules() {
    return new NamespaceRules(
        cluster.ask(LIMIT_RANGES, name),
        cluster.ask(QUOTAS, name),
        cluster
            .ask(SECURITY_LEVEL, new ObjectId(ObjectReader.NO_NAMESPACE, name))
            .map(level -> level.orElse(SecurityLevel.PRIVILEGED)),
        serverVersion());
  }

  /** One for each order in which the server may apply LimitRanges that disagree. */
  public Fact<List<LimitDefaults>> limitDefaults() {
    return cluster.ask(LIMIT_RANGES, name).flatMap(LimitDefaults::inEveryOrder);
  }

  public ServerVersion serverVersion() {
    return () -> cluster.ask(MINOR_VERSION);
  }

  /** Whether the claim has been deleted, and is still there because a pod uses it. */
  public Fact<Boolean> isClaimDeleting(String claim) {
    return cluster
        .ask(CLAIM_IS_DELETING, new ObjectId(name, claim))
        .map(found -> found.orElse(false));
  }
}
