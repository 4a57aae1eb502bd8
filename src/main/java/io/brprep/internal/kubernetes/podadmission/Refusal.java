package io.brprep.internal.kubernetes.podadmission;

import static java.util.stream.Collectors.joining;

import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.List;
import java.util.Optional;

/** One reason for which the API server does not create a pod. */
public sealed interface Refusal {
  /** What refuses the pod, such as "ResourceQuota team-share". */
  String by();

  /** What is wrong with the pod. */
  String why();

  /**
   * A request or a limit breaks a bound of a LimitRange.
   *
   * @param container empty if the bound is one for the pod as a whole
   */
  record OutOfRange(
      String range, Optional<String> container, String resource, Breach breach, Quantity bound)
      implements Refusal {
    /** How the bound is broken. */
    public enum Breach {
      NO_REQUEST,
      BELOW_MINIMUM,
      NO_LIMIT,
      ABOVE_MAXIMUM,
      NO_RATIO,
      ABOVE_RATIO,
      ABOVE_DEFAULT_LIMIT
    }

    @Override
    public String by() {
      return "LimitRange " + range;
    }

    @Override
    public String why() {
      String amount = ResourceList.show(resource, bound);
      String ratio = bound.amount().toPlainString();
      String fault =
          switch (breach) {
            case NO_REQUEST -> "has no request, and the minimum is " + amount;
            case BELOW_MINIMUM -> "is below the minimum of " + amount;
            case NO_LIMIT -> "has no limit, and the maximum is " + amount;
            case ABOVE_MAXIMUM -> "is above the maximum of " + amount;
            case NO_RATIO -> "needs both a request and a limit, at a ratio of at most " + ratio;
            case ABOVE_RATIO -> "has a limit of more than " + ratio + " times its request";
            case ABOVE_DEFAULT_LIMIT -> "has a request above the default limit of " + amount;
          };
      return "the %s of %s %s"
          .formatted(resource, container.map("container "::concat).orElse("the whole pod"), fault);
    }
  }

  /** A quota on CPU or memory demands a value of every container, and these have none. */
  record Unsized(String quota, String resource, List<String> containers) implements Refusal {
    @Override
    public String by() {
      return "ResourceQuota " + quota;
    }

    @Override
    public String why() {
      return "every container must set %s, which is missing in %s"
          .formatted(resource, Words.few(containers));
    }
  }

  /**
   * The pod needs more than a quota has left.
   *
   * @param used by all else in the namespace
   */
  record OverQuota(String quota, String resource, Quantity needed, Quantity used, Quantity hard)
      implements Refusal {
    @Override
    public String by() {
      return "ResourceQuota " + quota;
    }

    @Override
    public String why() {
      return "it needs %s of %s, and other pods use %s of the %s allowed"
          .formatted(
              ResourceList.show(resource, needed),
              resource,
              ResourceList.show(resource, used),
              ResourceList.show(resource, hard));
    }
  }

  /** The pod breaks controls of the Pod Security Standard that the namespace enforces. */
  record Insecure(SecurityLevel level, List<Violation> violations) implements Refusal {
    @Override
    public String by() {
      return "the namespace's Pod Security level " + level;
    }

    @Override
    public String why() {
      return violations.stream().map(Violation::describe).collect(joining("; "));
    }
  }
}
