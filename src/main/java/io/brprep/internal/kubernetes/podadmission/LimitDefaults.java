package io.brprep.internal.kubernetes.podadmission;

import com.google.common.collect.Collections2;
import com.google.common.collect.Sets;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Fills in the requests and limits that a pod leaves out, as the plugin LimitRanger does. */
public record LimitDefaults(List<LimitRange> ranges) {
  /** Four ranges have 24 orders. */
  private static final int MOST_PERMUTED = 4;

  /**
   * The first range with a default for a resource decides it, and the server takes the ranges in no
   * fixed order. So there is one result for each order, unless the ranges agree.
   */
  public static Fact<List<LimitDefaults>> inEveryOrder(List<LimitRange> all) {
    List<LimitRange> ranges =
        all.stream().filter(range -> !range.defaults().equals(Size.NONE)).toList();
    Size merged = new LimitDefaults(ranges).fill(Size.NONE);
    if (ranges.stream().allMatch(range -> range.defaults().withDefaults(merged).equals(merged))) {
      return Fact.known(List.of(new LimitDefaults(ranges)));
    }
    if (ranges.size() > MOST_PERMUTED) {
      return Fact.unknown(disagreement(ranges));
    }
    return Fact.known(Collections2.permutations(ranges).stream().map(LimitDefaults::new).toList());
  }

  /** Why an answer that depends on the order of these ranges is unknown. */
  public static Gap disagreement(List<LimitRange> ranges) {
    return new Gap(
        Gap.Cause.UNTELLING,
        "LimitRanges " + Words.few(ranges.stream().map(range -> range.id().name()).toList()),
        "their defaults differ, and the server applies them in no fixed order");
  }

  public Size fill(Size declared) {
    Size size = declared;
    for (LimitRange range : ranges) {
      size = size.withDefaults(range.defaults());
    }
    return size;
  }

  public PodSpec fill(PodSpec pod) {
    return pod.withContainers(
        pod.containers().stream()
            .map(container -> container.withSize(fill(container.size())))
            .toList());
  }

  /** A default limit below a container's own request makes the pod invalid. */
  Verdict judge(PodSpec declared) {
    List<Refusal> refusals = new ArrayList<>();
    for (ContainerSpec container : declared.containers()) {
      Size size = container.size();
      ResourceList requests = fill(size).requests();
      for (LimitRange range : ranges) {
        ResourceList limits = range.defaults().limits();
        for (String resource : Sets.difference(limits.names(), size.limits().names())) {
          Quantity limit = limits.orZero(resource);
          if (requests.orZero(resource).isAbove(limit)) {
            refusals.add(
                new Refusal.OutOfRange(
                    range.id().name(),
                    Optional.of(container.name()),
                    resource,
                    Refusal.OutOfRange.Breach.ABOVE_DEFAULT_LIMIT,
                    limit));
          }
        }
        size = size.withDefaults(range.defaults());
      }
    }
    return Verdict.of(refusals);
  }
}
