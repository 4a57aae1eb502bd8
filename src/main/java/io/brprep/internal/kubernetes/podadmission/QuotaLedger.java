package io.brprep.internal.kubernetes.podadmission;

import com.google.common.collect.Maps;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A namespace's ResourceQuotas, with their usage as pods leave and arrive. */
record QuotaLedger(List<ResourceQuota> quotas) {
  /** A quota on one of these refuses a pod unless each of its containers sets it. */
  private static final List<String> DEMANDED =
      List.of("cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory");

  /** The pod must have its defaults already. */
  Verdict judge(PodSpec pod) {
    Verdict verdict = Verdict.ADMITTED;
    for (ResourceQuota quota : quotas) {
      Verdict ifCounted = judge(quota, pod);
      verdict =
          verdict.and(
              QuotaScopes.cover(quota, pod)
                  .fold(
                      counted -> counted ? ifCounted : Verdict.ADMITTED,
                      gap -> Verdict.ofOneOf(List.of(ifCounted, Verdict.ADMITTED), gap)));
    }
    return verdict;
  }

  /** A pod that may not have been counted frees nothing. */
  QuotaLedger without(PodSpec pod) {
    return rebooked(pod, false, used -> used.minus(QuotaUsage.of(pod)));
  }

  /** A pod that may be counted is charged. A resource without a count stays without one. */
  QuotaLedger with(PodSpec pod) {
    return rebooked(
        pod,
        true,
        used ->
            used.plus(new ResourceList(Maps.filterKeys(QuotaUsage.of(pod).byName(), used::has))));
  }

  private QuotaLedger rebooked(PodSpec pod, boolean inDoubt, UnaryOperator<ResourceList> change) {
    List<ResourceQuota> after = new ArrayList<>();
    for (ResourceQuota quota : quotas) {
      boolean counted = QuotaScopes.cover(quota, pod).fold(known -> known, gap -> inDoubt);
      after.add(counted ? quota.withUsed(change.apply(quota.used())) : quota);
    }
    return new QuotaLedger(after);
  }

  /**
   * The spec's caps may replace those in the status at any moment, so both must give one answer.
   */
  private static Verdict judge(ResourceQuota quota, PodSpec pod) {
    return Verdict.ofOneOf(
        List.of(judge(quota, quota.hard(), pod), judge(quota, quota.enforced(), pod)),
        stale(quota, "its status does not show its spec yet"));
  }

  private static Verdict judge(ResourceQuota quota, ResourceList caps, PodSpec pod) {
    String name = quota.id().name();
    List<Refusal> refusals = new ArrayList<>();
    for (String resource : DEMANDED) {
      if (caps.has(resource)) {
        List<String> unsized =
            pod.containers().stream()
                .filter(container -> !QuotaUsage.of(container.size()).has(resource))
                .map(ContainerSpec::name)
                .toList();
        if (!unsized.isEmpty()) {
          refusals.add(new Refusal.Unsized(name, resource, unsized));
        }
      }
    }
    ResourceList needed = QuotaUsage.of(pod);
    ResourceList total = quota.used().plus(needed);
    for (String resource : caps.names()) {
      // A quota that is overdrawn refuses only the pods that need more of that resource.
      if (needed.orZero(resource).isAbove(Quantity.ZERO)
          && total.orZero(resource).isAbove(caps.orZero(resource))) {
        refusals.add(
            new Refusal.OverQuota(
                name,
                resource,
                needed.orZero(resource),
                quota.used().orZero(resource),
                caps.orZero(resource)));
      }
    }
    boolean counted = quota.used().names().containsAll(caps.names());
    return new Verdict(
        refusals,
        counted ? List.of() : List.of(stale(quota, "its usage has not been counted yet")));
  }

  private static Gap stale(ResourceQuota quota, String why) {
    return new Gap(Gap.Cause.STALE, "ResourceQuota " + quota.id().name(), why);
  }
}
