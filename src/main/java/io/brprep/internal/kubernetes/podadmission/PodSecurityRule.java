package io.brprep.internal.kubernetes.podadmission;

import io.brprep.internal.core.Gap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Holds a pod to the Pod Security Standard that its namespace enforces. */
final class PodSecurityRule {
  /** The minor version of the first Kubernetes in which Pod Security is stable. */
  private static final int OLDEST_SERVER = 25;

  private PodSecurityRule() {}

  static Verdict judge(SecurityLevel level, PodSpec pod, ServerVersion server) {
    if (level.admitsEverything()) {
      return Verdict.ADMITTED;
    }
    Optional<Integer> version = level.minorVersion();
    if (version.isEmpty() || !Set.of("baseline", "restricted").contains(level.name())) {
      return Verdict.inDoubt(
          new Gap(
              Gap.Cause.UNTELLING,
              "Pod Security level " + level,
              "brprep does not know this level"));
    }
    Verdict onNewest = judge(level, version.get(), pod);
    Verdict onOldest = judge(level, Math.min(OLDEST_SERVER, version.get()), pod);
    if (onNewest.equals(onOldest)) {
      return onNewest;
    }
    // A server applies no version of a standard that is newer than itself.
    return server
        .minor()
        .fold(
            minor -> judge(level, Math.min(minor, version.get()), pod),
            gap -> Verdict.ofOneOf(List.of(onNewest, onOldest), gap));
  }

  private static Verdict judge(SecurityLevel level, int minorVersion, PodSpec pod) {
    var violations = new Violations(pod);
    BaselineStandard.check(pod, minorVersion, violations);
    if (level.name().equals("restricted")) {
      RestrictedStandard.check(pod, minorVersion, violations);
    }
    List<Violation> found = violations.found();
    return found.isEmpty()
        ? Verdict.ADMITTED
        : Verdict.of(List.of(new Refusal.Insecure(level, found)));
  }
}
