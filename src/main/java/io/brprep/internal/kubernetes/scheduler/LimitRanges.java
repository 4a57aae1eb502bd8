package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.ContainerSpec;
import io.brprep.internal.kubernetes.objects.Containers;
import io.brprep.internal.kubernetes.objects.LimitRange;
import io.brprep.internal.kubernetes.objects.Load;
import io.brprep.internal.kubernetes.values.Quantity;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What a namespace's LimitRanges do to a new pod before any scheduler sees it. */
public record LimitRanges(List<LimitRange> ranges) {
  /**
   * Why the API server refuses to create the pod.
   *
   * @param container empty if it is the pod as a whole
   */
  public record Breach(String range, Optional<String> container, String resource, Kind kind) {}

  /** The bound that is broken. */
  public enum Kind {
    MINIMUM,
    MAXIMUM,
    RATIO,
    /** The request is above the limit that the range fills in. */
    DEFAULT_LIMIT
  }

  /** The container with the requests and limits that it leaves out filled in. */
  public ContainerSpec defaulted(ContainerSpec container) {
    Load requests = container.requests();
    Load limits = container.limits();
    for (LimitRange range : ranges) {
      for (LimitRange.Limits entry : range.perContainer()) {
        requests = entry.defaultRequest().overriddenBy(requests);
        limits = entry.defaultLimit().overriddenBy(limits);
      }
    }
    return new ContainerSpec(
        container.name(), container.phase(), requests, limits, container.ports());
  }

  /** Other containers can only add to a pod, so of its own bounds only the maximum is judged. */
  public List<Breach> breaches(List<ContainerSpec> declared) {
    List<ContainerSpec> containers = declared.stream().map(this::defaulted).toList();
    Load pod =
        total(containers, ContainerSpec::limits).max(total(containers, ContainerSpec::requests));
    List<Breach> breaches = new ArrayList<>();
    for (LimitRange range : ranges) {
      String name = range.id().name();
      for (LimitRange.Limits entry : range.perContainer()) {
        containers.forEach(container -> judge(container, entry, name, breaches));
      }
      for (LimitRange.Limits entry : range.perPod()) {
        above(pod, entry.max())
            .forEach(each -> breaches.add(new Breach(name, Optional.empty(), each, Kind.MAXIMUM)));
      }
    }
    return breaches;
  }

  private static void judge(
      ContainerSpec container, LimitRange.Limits entry, String range, List<Breach> into) {
    Load requests = container.requests();
    Load limits = container.limits();
    Map<Kind, List<String>> broken =
        new EnumMap<>(
            Map.of(
                Kind.MINIMUM, List.copyOf(entry.min().minus(requests).amounts().keySet()),
                Kind.MAXIMUM, above(limits.max(requests), entry.max()),
                Kind.RATIO,
                    entry.maxRatio().entrySet().stream()
                        .filter(ratio -> exceeds(container, ratio.getKey(), ratio.getValue()))
                        .map(Map.Entry::getKey)
                        .toList(),
                Kind.DEFAULT_LIMIT,
                    above(requests, limits).stream()
                        .filter(each -> entry.defaultLimit().get(each) == limits.get(each))
                        .toList()));
    broken.forEach(
        (kind, resources) ->
            resources.forEach(
                each -> into.add(new Breach(range, Optional.of(container.name()), each, kind))));
  }

  /** Without both a request and a limit there is no ratio, and that is refused too. */
  private static boolean exceeds(ContainerSpec container, String resource, Quantity ratio) {
    long request = container.requests().get(resource);
    long limit = container.limits().get(resource);
    return request == 0
        || limit == 0
        || BigDecimal.valueOf(limit).compareTo(ratio.amount().multiply(BigDecimal.valueOf(request)))
            > 0;
  }

  /** The resources that have a bound and pass it. */
  private static List<String> above(Load amounts, Load bounds) {
    return bounds.amounts().keySet().stream()
        .filter(resource -> amounts.get(resource) > bounds.get(resource))
        .toList();
  }

  private static Load total(List<ContainerSpec> containers, Function<ContainerSpec, Load> part) {
    List<Containers.Container> sized =
        containers.stream()
            .map(
                each ->
                    new Containers.Container(
                        each.name(), each.phase(), part.apply(each), List.of()))
            .toList();
    return Containers.of(sized, Load.NONE, Load.NONE).requests();
  }
}
