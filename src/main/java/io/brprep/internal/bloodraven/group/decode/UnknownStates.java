package io.brprep.internal.bloodraven.group.decode;

import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the words in a group's status that brprep does not know. A later operator may mean any
 * trouble by one, so nothing that rests on the status is certain.
 */
public final class UnknownStates {
  private final List<Gap> gaps = new ArrayList<>();

  private UnknownStates() {}

  public static List<Gap> in(Cursor status) {
    var found = new UnknownStates();
    for (Cursor condition : status.field("conditions").items()) {
      // Unquoted in YAML, True and False are booleans.
      found.expect(condition.field("status"), "True", "False", "Unknown", "true", "false");
    }
    for (Cursor site : status.field("sites").items()) {
      found.expect(
          site.field("state"),
          "writable",
          "read-only",
          "unreachable",
          "unknown",
          "Writable",
          "ReadOnly",
          "Unreachable",
          "Unknown");
      found.expect(
          site.field("replication"), "Healthy", "Lagging", "Broken", "Unknown", "NotApplicable");
      found.expect(site.field("recoveryState"), "RecoveryBlocked", "RecloneRequired");
      found.expect(site.field("sourceConvergenceState"), "Converged", "Pending", "Blocked");
    }
    found.expect(
        status.get("rollout.phase"), "Pending", "Admitted", "Rolling", "Stalled", "Complete");
    return found.gaps;
  }

  private void expect(Cursor value, String... known) {
    String word = value.node().asText("");
    if (!word.isEmpty() && !List.of(known).contains(word)) {
      gaps.add(
          new Gap(
              Gap.Cause.FAILED,
              "status." + value.path(),
              "brprep does not know the value " + Words.quote(word)));
    }
  }
}
