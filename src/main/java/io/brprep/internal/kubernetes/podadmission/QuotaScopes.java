package io.brprep.internal.kubernetes.podadmission;

import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.Requirement;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Whether a ResourceQuota counts a pod. */
final class QuotaScopes {
  private static final String PRIORITY_CLASS = "PriorityClass";

  private QuotaScopes() {}

  /** Every scope must match, so one that does not settles it whatever the others are. */
  static Fact<Boolean> cover(ResourceQuota quota, PodSpec pod) {
    Fact<Boolean> all = Fact.known(true);
    for (Requirement scope : quota.scopes()) {
      Fact<Boolean> matches = matches(scope, pod, quota);
      if (matches.equals(Fact.known(false))) {
        return matches;
      }
      all = all.flatMap(soFar -> matches);
    }
    return all;
  }

  private static Fact<Boolean> matches(Requirement scope, PodSpec pod, ResourceQuota quota) {
    PodSpec.QuotaTraits traits = pod.quotaTraits();
    return switch (scope.key()) {
      case "Terminating" -> Fact.known(traits.hasDeadline());
      case "NotTerminating" -> Fact.known(!traits.hasDeadline());
      case "BestEffort" -> Fact.known(isBestEffort(pod));
      case "NotBestEffort" -> Fact.known(!isBestEffort(pod));
      case "CrossNamespacePodAffinity" -> Fact.known(traits.hasCrossNamespaceAffinity());
      case "VolumeAttributesClass" -> Fact.known(false);
      case PRIORITY_CLASS ->
          traits
              .priorityClass()
              .map(
                  name ->
                      Requirement.allMet(
                          List.of(scope),
                          name.map(it -> Map.of(PRIORITY_CLASS, it)).orElse(Map.of())));
      default ->
          Fact.unknown(
              new Gap(
                  Gap.Cause.UNTELLING,
                  "ResourceQuota " + quota.id().name(),
                  "brprep does not know the scope " + scope.key()));
    };
  }

  private static boolean isBestEffort(PodSpec pod) {
    ResourceList any = pod.size().requests().max(pod.size().limits());
    return Stream.of("cpu", "memory")
        .noneMatch(resource -> any.orZero(resource).isAbove(Quantity.ZERO));
  }
}
