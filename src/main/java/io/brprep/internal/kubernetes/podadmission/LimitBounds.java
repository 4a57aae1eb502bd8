package io.brprep.internal.kubernetes.podadmission;

import io.brprep.internal.kubernetes.podadmission.Refusal.OutOfRange.Breach;
import io.brprep.internal.kubernetes.values.Quantity;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Holds each container, and the pod as a whole, to the bounds of a LimitRange. */
final class LimitBounds {
  /** One kind of bound. */
  private interface Test {
    Optional<Breach> apply(Size size, String resource, Quantity bound);
  }

  private LimitBounds() {}

  /** The pod must have its defaults already. */
  static Verdict judge(LimitRange range, PodSpec pod) {
    String name = range.id().name();
    List<Refusal> refusals = new ArrayList<>();
    for (ContainerSpec container : pod.containers()) {
      refusals.addAll(
          breaches(name, Optional.of(container.name()), container.size(), range.perContainer()));
    }
    refusals.addAll(breaches(name, Optional.empty(), pod.size(), range.perPod()));
    return Verdict.of(refusals);
  }

  private static List<Refusal> breaches(
      String range, Optional<String> container, Size size, LimitRange.Bounds bounds) {
    List<Refusal> refusals = new ArrayList<>();
    BiConsumer<ResourceList, Test> hold =
        (amounts, test) ->
            amounts
                .byName()
                .forEach(
                    (resource, bound) ->
                        test.apply(size, resource, bound)
                            .ifPresent(
                                breach ->
                                    refusals.add(
                                        new Refusal.OutOfRange(
                                            range, container, resource, breach, bound))));
    hold.accept(bounds.min(), LimitBounds::minimum);
    hold.accept(bounds.max(), LimitBounds::maximum);
    hold.accept(bounds.maxRatio(), LimitBounds::ratio);
    return refusals;
  }

  private static Optional<Breach> minimum(Size size, String resource, Quantity least) {
    if (!size.requests().has(resource)) {
      return Optional.of(Breach.NO_REQUEST);
    }
    return requestAndLimit(size, resource).anyMatch(least::isAbove)
        ? Optional.of(Breach.BELOW_MINIMUM)
        : Optional.empty();
  }

  private static Optional<Breach> maximum(Size size, String resource, Quantity most) {
    if (!size.limits().has(resource)) {
      return Optional.of(Breach.NO_LIMIT);
    }
    return requestAndLimit(size, resource).anyMatch(amount -> amount.isAbove(most))
        ? Optional.of(Breach.ABOVE_MAXIMUM)
        : Optional.empty();
  }

  private static Optional<Breach> ratio(Size size, String resource, Quantity most) {
    BigDecimal request = size.requests().orZero(resource).amount();
    BigDecimal limit = size.limits().orZero(resource).amount();
    if (request.signum() == 0 || limit.signum() == 0) {
      return Optional.of(Breach.NO_RATIO);
    }
    return limit.compareTo(request.multiply(most.amount())) > 0
        ? Optional.of(Breach.ABOVE_RATIO)
        : Optional.empty();
  }

  private static Stream<Quantity> requestAndLimit(Size size, String resource) {
    return Stream.concat(
        size.requests().get(resource).stream(), size.limits().get(resource).stream());
  }
}
