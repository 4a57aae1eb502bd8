package io.brprep.internal.bloodraven.group.decode;

import static java.util.Map.entry;

import com.google.common.base.Splitter;
import io.brprep.internal.core.Located;
import io.brprep.internal.document.Cursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The words that either generation writes for each state and phase in a status. */
final class StatusWords {
  private static final Splitter WORDS = Splitter.on(' ');

  /** By field. A field with {@code []} after it is a list, and each of its items is looked at. */
  private static final List<Map.Entry<String, String>> KNOWN =
      List.of(
          entry(
              "sites[].state",
              "Writable ReadOnly Unreachable Unknown writable read-only unreachable unknown"),
          entry("sites[].replication", "Healthy Lagging Broken Unknown NotApplicable"),
          entry("sites[].sourceConvergenceState", "Converged Pending Blocked"),
          entry("sites[].recoveryState", "RecoveryInProgress RecoveryBlocked RecloneRequired"),
          entry("conditions[].status", "True False Unknown true false"),
          entry(
              "updatePhase",
              "UpdateReplica WaitReplica Failover UpdateOldPrimary WaitOldPrimary Complete"),
          entry("rollout.phase", "Pending Admitted Rolling Stalled Complete"),
          entry(
              "plannedFailover.phase",
              "Pending Validating Admitting Deferred Fencing Draining WaitingForLag"
                  + " WaitingForDragonflySync PromotingDragonfly Promoting Resuming Publishing"
                  + " RollingBack Succeeded Failed"),
          entry(
              "plannedFailover.result.outcome",
              "Succeeded NotStarted RolledBack SourceLeftFenced PromotedUnconfirmed"
                  + " ManualRecoveryRequired"),
          entry("restore.phase", "Pending Running Succeeded Failed"),
          entry("restoreInPlace.phase", "Preflight Fencing Restoring Resuming Succeeded Failed"),
          entry("restoreReclones.phase", "Armed Draining Held"),
          entry("encryptionAtRest.sites[].phase", "Pending Unsealed Escrowed Sealed Failed"),
          entry("encryptionAtRest.sites[].unsealReason", "Bootstrap Clone Rotation"),
          entry(
              "storage.sites[].phase",
              "Satisfied Pending Expanding FileSystemResizePending Underspecified Unsupported"
                  + " Failed Retrying"),
          entry(
              "dragonfly.phase",
              "Disabled Reconciling ConfiguringReplication Ready Degraded Promoting"));

  private StatusWords() {}

  /** The values that are none of these words. One that is absent or empty counts for nothing. */
  static List<Located<String>> unrecognised(Cursor status) {
    List<Located<String>> found = new ArrayList<>();
    for (Map.Entry<String, String> field : KNOWN) {
      for (Cursor value : valuesAt(status, field.getKey())) {
        String word = value.node().isValueNode() ? value.node().asText() : value.node().toString();
        if (value.exists()
            && !word.isEmpty()
            && WORDS.splitToStream(field.getValue()).noneMatch(word::equals)) {
          found.add(value.locate(word));
        }
      }
    }
    return List.copyOf(found);
  }

  private static List<Cursor> valuesAt(Cursor status, String field) {
    List<String> parts = Splitter.on("[].").splitToList(field);
    Cursor first = status.get(parts.get(0));
    return parts.size() == 1
        ? List.of(first)
        : first.items().stream().map(item -> item.get(parts.get(1))).toList();
  }
}
