package io.brprep.internal.assess.gate;

import io.brprep.internal.assess.evidence.GateTerms;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Severity;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.Words;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The go/no-go decision for one change.
 *
 * @param conditions all eight, cheapest first
 * @param onRecording whether the conditions are those of a recording, which opens no window
 */
public record Gate(
    String changeDigest, List<Condition> conditions, Instant decidedAt, boolean onRecording) {
  /** Stands for a condition's id where only the recording keeps a gate closed. */
  public static final String RECORDING = "recording";

  public static Gate decide(Measurements measured, Answer preflight, GateTerms terms) {
    String changeDigest = measured.changeDigest();
    var attested =
        new Attested(terms.evidence(), changeDigest, measured.takenAt(), terms.maxEvidenceAge());
    return new Gate(
        changeDigest,
        Arrays.stream(Condition.Id.values())
            .map(
                id ->
                    new Condition(
                        id,
                        switch (id) {
                          case COMMUNICATION -> attested.communication();
                          case PREFLIGHT -> preflight;
                          case HEALTH -> measured.health();
                          case BACKUP -> measured.backup();
                          case ETCD_SNAPSHOT -> attested.etcdSnapshot(terms.maxSnapshotAge());
                          case ROLLBACK -> attested.rollback();
                          case CAPACITY -> measured.capacity();
                          case DRAIN_REHEARSAL -> attested.drainRehearsal();
                        }))
            .toList(),
        measured.takenAt(),
        terms.onRecording());
  }

  public boolean isOpen() {
    return firstUnmet().isEmpty() && !onRecording;
  }

  public Optional<Condition> firstUnmet() {
    return conditions.stream().filter(condition -> !condition.isMet()).findFirst();
  }

  /**
   * The condition of that name.
   *
   * @param findings those that are not suppressed
   * @param unchecked what stayed unknown, and was not waived
   */
  public static Answer preflight(List<Finding> findings, List<Unchecked> unchecked) {
    List<String> errors =
        findings.stream()
            .filter(finding -> finding.severity().isAtLeast(Severity.DEFECT))
            .map(finding -> finding.rule().id())
            .distinct()
            .toList();
    if (!errors.isEmpty()) {
      return Answer.failed("found " + Words.few(errors));
    }
    List<String> open =
        unchecked.stream().filter(Unchecked::closesGate).map(Unchecked::id).distinct().toList();
    return open.isEmpty()
        ? Answer.met("no reject and no defect")
        : Answer.unknown("could not check " + Words.few(open));
  }
}
