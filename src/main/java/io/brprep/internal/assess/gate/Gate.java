package io.brprep.internal.assess.gate;

import io.brprep.internal.assess.evidence.Evidence;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.view.Snapshot;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Severity;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The go/no-go decision for one change.
 *
 * @param conditions all eight, cheapest first
 */
public record Gate(String changeDigest, List<Condition> conditions) {
  /** What a gate is asked to accept. */
  public record Terms(
      Optional<Evidence> evidence,
      Duration maxBackupAge,
      Duration maxSnapshotAge,
      Duration maxEvidenceAge) {
    public static final Duration DEFAULT_MAX_AGE = Duration.ofHours(24);
    public static final Duration DEFAULT_MAX_EVIDENCE_AGE = Duration.ofDays(30);

    public Terms(Optional<Evidence> evidence, Duration maxBackupAge, Duration maxSnapshotAge) {
      this(evidence, maxBackupAge, maxSnapshotAge, DEFAULT_MAX_EVIDENCE_AGE);
    }
  }

  /**
   * What a gate measures.
   *
   * @param rollout empty for a create
   * @param findings those that are not suppressed
   * @param unchecked what stayed unknown, and was not waived
   */
  public record Facts(
      Group proposal,
      Optional<Rollout> rollout,
      List<Finding> findings,
      List<Unchecked> unchecked,
      Snapshot cluster,
      Instant now) {
    /** The group as it runs now. */
    Optional<Group> running() {
      return rollout.map(each -> each.situation().stored());
    }
  }

  public static Gate decide(String changeDigest, Facts facts, Terms terms) {
    var attested =
        new Attested(terms.evidence(), changeDigest, facts.now(), terms.maxEvidenceAge());
    return new Gate(
        changeDigest,
        Arrays.stream(Condition.Id.values())
            .map(
                id ->
                    new Condition(
                        id,
                        switch (id) {
                          case COMMUNICATION -> attested.communication();
                          case PREFLIGHT -> preflight(facts);
                          case HEALTH -> Health.of(facts);
                          case BACKUP ->
                              RecentBackup.of(
                                  facts, terms.maxBackupAge(), attested.backupOffCluster());
                          case ETCD_SNAPSHOT -> attested.etcdSnapshot(terms.maxSnapshotAge());
                          case ROLLBACK -> attested.rollback();
                          case CAPACITY -> Capacity.of(facts);
                          case DRAIN_REHEARSAL -> attested.drainRehearsal();
                        }))
            .toList());
  }

  public boolean isOpen() {
    return firstUnmet().isEmpty();
  }

  public Optional<Condition> firstUnmet() {
    return conditions.stream().filter(condition -> !condition.isMet()).findFirst();
  }

  private static Answer preflight(Facts facts) {
    List<String> errors =
        facts.findings().stream()
            .filter(finding -> finding.severity().isAtLeast(Severity.DEFECT))
            .map(finding -> finding.rule().id())
            .distinct()
            .toList();
    if (!errors.isEmpty()) {
      return Answer.failed("found " + Words.few(errors));
    }
    List<String> open =
        facts.unchecked().stream()
            .filter(Unchecked::closesGate)
            .map(Unchecked::id)
            .distinct()
            .toList();
    return open.isEmpty()
        ? Answer.met("no reject and no defect")
        : Answer.unknown("could not check " + Words.few(open));
  }
}
