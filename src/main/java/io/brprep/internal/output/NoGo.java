package io.brprep.internal.output;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.brprep.internal.assess.result.FailThreshold;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Objection;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.core.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The last word on a change that should not be made, which {@code APPLYABLE} must never be. */
public final class NoGo {
  private NoGo() {}

  /** Such as {@code NO-GO: version-downgrade; unknown: backup}. Empty if nothing objects. */
  public static Optional<String> of(Report report, List<FailThreshold> thresholds) {
    List<Objection> objections = new ArrayList<>(Objection.ownMissedThresholds(report, thresholds));
    List<String> groups = new ArrayList<>();
    for (GroupResult group : report.groups()) {
      if (objections.addAll(Objection.to(group, thresholds))) {
        groups.add(group.id().toString());
      }
    }
    if (objections.isEmpty()) {
      return Optional.empty();
    }
    boolean namesGroups = report.groups().size() > 1 && !groups.isEmpty();
    return Optional.of(of(objections) + (namesGroups ? " (in " + Words.few(groups) + ")" : ""));
  }

  static String of(List<Objection> objections) {
    String failed = ids(objections, false);
    String unknown = ids(objections, true);
    return "NO-GO: "
        + failed
        + (failed.isEmpty() || unknown.isEmpty() ? "" : "; ")
        + (unknown.isEmpty() ? "" : "unknown: " + unknown);
  }

  private static String ids(List<Objection> objections, boolean unknown) {
    return objections.stream()
        .filter(objection -> objection.kind().isUnknown() == unknown)
        .sorted(comparing(Objection::kind))
        .map(Objection::id)
        .distinct()
        .collect(joining(", "));
  }
}
