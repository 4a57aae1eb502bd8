package io.brprep.internal.bloodraven.health;

import static io.brprep.internal.bloodraven.health.Quoting.bracket;
import static io.brprep.internal.bloodraven.health.Quoting.saying;
import static io.brprep.internal.bloodraven.health.Runbook.step;

import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.health.Reason.Kind;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Located;
import io.brprep.internal.core.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Whether the operator's own verdict is good, and the whole status is in words that brprep knows. A
 * condition is a reason only where no more exact one explains it.
 */
final class ConditionHealth {
  /** By type, the reasons of a condition that is False for no cause of concern. */
  private static final Map<String, Set<String>> QUIET_WHEN_FALSE =
      Map.of(
          "Degraded", Set.of("Healthy"),
          "Updating", Set.of("NotUpdating", "OrderedUpdateStalled"),
          "Bootstrapping", Set.of("NotBootstrapping", "Done", "BootstrapFailed", "Failed"),
          "RecoveryPending", Set.of("NoRecoveryPending"));

  private static final Set<String> READY_REASONS = Set.of("Healthy", "TopologyPolled");

  private static final Set<String> ENCRYPTION_REASONS =
      Set.of("AllSitesSealed", "AdoptionRefused", "KeyringNotSealed");

  /** These only record that a person has something to settle, so False is good for any reason. */
  private static final Set<String> MARKS = Set.of("AutomaticFailoverHeld", "DivergentPromotion");

  /** These are about backups, which a group can be at rest without. */
  private static final Set<String> OF_BACKUPS =
      Set.of(
          "S3CredentialsReady",
          "PITRArchiveReady",
          "PITRArchiveBindingReady",
          "PITRMysqlConfAccepted");

  private ConditionHealth() {}

  static void examine(Examination exam) {
    Status status = exam.status();
    status
        .condition("Degraded")
        .filter(Status.Condition::isTrue)
        .ifPresent(condition -> examineDegraded(exam, condition));
    examineRecovery(exam);
    examineReady(exam);
    status.conditions().forEach(condition -> recognise(exam, condition));
    for (Located<String> word : status.unrecognised()) {
      exam.found()
          .cannotRuleOut(Kind.UNKNOWN_STATE, unrecognised(word.path().toString(), word.value()));
    }
    status
        .lastFailover()
        .use(readable -> {}, gap -> exam.found().cannotRuleOut(Kind.UNKNOWN_STATE, gap));
  }

  private static void examineDegraded(Examination exam, Status.Condition condition) {
    Reasons found = exam.found();
    boolean explained =
        switch (condition.reason()) {
          case "SplitBrain" -> found.has(Kind.SPLIT_BRAIN, Kind.BEING_CREATED);
          case "NoPrimary", "TotalLoss" ->
              found.has(Kind.NO_PRIMARY, Kind.BEING_CREATED, Kind.WRITES_PAUSED);
          case "SiteUnhealthy", "Degraded" -> found.has(Kind.SITE_UNREACHABLE);
          case "DivergentTransactions" -> found.has(Kind.SITE_DIVERGENT);
          case "BootstrapFailed" -> found.has(Kind.CLONE_FAILED);
          default -> false;
        };
    if (condition.reason().equals("ReplicationLagging")) {
      found.add(
          Symptom.of(
              Kind.LAGGING,
              "the operator reports ReplicationLagging" + saying(condition.message())));
    } else if (!explained) {
      List<String> sites =
          condition.reason().startsWith("Replication")
              ? found.sitesWith(Kind.FOLLOWER_UNSOUND)
              : List.of();
      found.add(new Degraded(sites, condition.reason(), condition.message()));
    }
  }

  private static void examineRecovery(Examination exam) {
    Optional<Status.Condition> pending =
        exam.status().condition("RecoveryPending").filter(Status.Condition::isTrue);
    if (pending.isPresent()
        && !exam.found().has(Kind.SITE_DIVERGENT, Kind.FOLLOWER_BARRED, Kind.FOLLOWER_REJOINING)) {
      exam.found()
          .add(
              Symptom.of(
                  Kind.FOLLOWER_BARRED, "a site's recovery is pending" + evidence(pending.get())));
    }
  }

  private static void examineReady(Examination exam) {
    Optional<Status.Condition> ready = exam.status().condition("Ready");
    if (ready.isEmpty()) {
      exam.found()
          .cannotRuleOut(
              Kind.NOT_READY,
              new Gap(
                  Gap.Cause.UNTELLING, "status.conditions", "the status has no condition Ready"));
    } else if (ready.get().isFalse()
        && !exam.found()
            .has(
                Kind.PRIMARY_FAULT,
                Kind.FOLLOWER_UNSOUND,
                Kind.RESTORE_RUNNING,
                Kind.RESTORE_FAILED)) {
      exam.found()
          .add(
              Symptom.of(
                  Kind.NOT_READY,
                  "the operator says that it is not Ready" + evidence(ready.get())));
    }
  }

  private static void recognise(Examination exam, Status.Condition condition) {
    String type = condition.type();
    String what = "condition " + Words.abridge(type);
    boolean known =
        type.equals("Ready")
            || type.equals("EncryptionAtRestReady")
            || QUIET_WHEN_FALSE.containsKey(type)
            || MARKS.contains(type);
    if (OF_BACKUPS.contains(type)) {
      return;
    }
    if (!known) {
      // It may be another controller's, so it is no SKIP on every report. It still closes the gate.
      exam.found()
          .cannotRuleOut(
              Kind.DEGRADED,
              new Gap(Gap.Cause.UNTELLING, what, "brprep does not know this condition"));
    } else if (!condition.isTrue() && !condition.isFalse()) {
      exam.found()
          .cannotRuleOut(
              Kind.DEGRADED,
              new Gap(
                  Gap.Cause.STALE,
                  what,
                  "the operator cannot tell yet" + saying(condition.reason())));
    } else if (!hasKnownReason(exam, condition)) {
      exam.found().cannotRuleOut(Kind.DEGRADED, unrecognised(what, condition.reason()));
    }
  }

  /** A condition that is bad by its state is a reason already, whatever its own reason is. */
  private static boolean hasKnownReason(Examination exam, Status.Condition condition) {
    String reason = condition.reason();
    if (reason.equals("PlannedWritePause")) {
      return exam.found().has(Kind.WRITES_PAUSED);
    }
    if (condition.type().equals("Ready")) {
      return condition.isFalse() || READY_REASONS.contains(reason);
    }
    if (condition.type().equals("EncryptionAtRestReady")) {
      return ENCRYPTION_REASONS.contains(reason) || exam.found().has(Kind.KEYRING_AT_RISK);
    }
    Set<String> quiet = QUIET_WHEN_FALSE.get(condition.type());
    return quiet == null || condition.isTrue() || quiet.contains(reason);
  }

  private static Gap unrecognised(String what, String word) {
    return new Gap(
        Gap.Cause.FAILED,
        what,
        "this brprep does not know " + Words.quote(word) + "; a later one may");
  }

  private static String evidence(Status.Condition condition) {
    return bracket(condition.reason()) + saying(condition.message());
  }

  private record Degraded(List<String> sites, String reason, String message) implements Reason {
    @Override
    public Kind kind() {
      return Kind.DEGRADED;
    }

    @Override
    public String variant() {
      return reason;
    }

    @Override
    public String describe() {
      return "the operator reports the group as Degraded" + bracket(reason) + saying(message);
    }

    @Override
    public List<String> next(Runbook runbook) {
      String read = step("Read the operator's conditions and Events", runbook.describeGroup());
      return switch (reason) {
        case "WorkloadSelectorMismatch" ->
            List.of(
                read,
                "Delete the workload that the message names, after a planned failover if it is the"
                    + " primary's. Its claim stays, and the operator makes it anew");
        case "MetadataVersionUnsupported" ->
            List.of(
                read,
                "If the message names a Lease, delete that; otherwise go back to the operator that"
                    + " wrote the record");
        default -> List.of(read);
      };
    }
  }
}
