package io.brprep.internal.assess.check;

import static java.util.stream.Collectors.joining;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.health.CertificateRenewal;
import io.brprep.internal.bloodraven.health.DormantEdit;
import io.brprep.internal.bloodraven.health.Reason;
import io.brprep.internal.bloodraven.health.Reason.Kind;
import io.brprep.internal.bloodraven.health.Runbook;
import io.brprep.internal.bloodraven.rollout.Situation;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** The group as it runs. These checks judge nothing: they report what {@link GroupHealth} found. */
final class HealthChecks {
  private static final FieldPath STATUS = FieldPath.of("status");

  private static final Kind[] SYMPTOMS = {
    Kind.PRIMARY_FAULT,
    Kind.FOLLOWER_UNSOUND,
    Kind.FOLLOWER_BARRED,
    Kind.DIVERGENT_PROMOTION,
    Kind.FAILOVER_FAILED,
    Kind.ENCRYPTION_REFUSED,
    Kind.NOT_READY
  };

  private static final Kind[] WORK = {
    Kind.FOLLOWER_REJOINING,
    Kind.KEYRING_NOT_SEALED,
    Kind.FAILOVER_RUNNING,
    Kind.REQUEST_PENDING,
    Kind.CLONE_RUNNING,
    Kind.RESTORE_RUNNING,
    Kind.VOLUME_GROWING
  };

  private HealthChecks() {}

  /** A finding for each reason of this kind. */
  static BiConsumer<Subject, Findings> each(Kind kind) {
    return (subject, findings) -> {
      reasons(subject, kind).forEach(reason -> add(subject, reason, findings));
      passOnDoubts(subject, findings, kind);
    };
  }

  static void deleting(Subject subject, Findings findings) {
    if (!reasons(subject, Kind.GROUP_DELETING).isEmpty()) {
      findings.add(
          FieldPath.of("metadata"),
          "the stored group is being deleted, and its data claims go with it");
    }
  }

  static void unhealthy(Subject subject, Findings findings) {
    addTogether(subject, "the group is unhealthy: ", reasons(subject, SYMPTOMS), findings);
    passOnDoubts(subject, findings, SYMPTOMS);
  }

  static void operationInProgress(Subject subject, Findings findings) {
    addTogether(subject, "work is on its way: ", reasons(subject, WORK), findings);
  }

  static void rolloutInProgress(Subject subject, Findings findings) {
    each(Kind.UPDATE_RUNNING).accept(subject, findings);
    passOnDoubts(subject, findings, Kind.SPEC_NOT_SEEN);
  }

  /** While an update is under way, pods that are behind are no news. */
  static void rolloutPending(Subject subject, Findings findings) {
    if (reasons(subject, Kind.UPDATE_RUNNING, Kind.UPDATE_STALLED).isEmpty()) {
      each(Kind.POD_BEHIND).accept(subject, findings);
    }
  }

  static void dormantEditPending(Subject subject, Findings findings) {
    Set<String> restarted = subject.change().map(Change::drifted).orElse(Set.of());
    if (restarted.isEmpty()) {
      return;
    }
    Situation situation = subject.rollout().orElseThrow().situation();
    findings.given(
        situation.pods(),
        pods -> {
          for (DormantEdit edit :
              DormantEdit.wokenBy(situation.stored(), subject.group(), restarted, pods)) {
            findings.add(
                edit.field(), edit.describe(), edit.next(runbook(subject)), Optional.empty());
          }
        });
  }

  static void certificateRenews(Subject subject, Findings findings) {
    if (subject.running().isPresent()) {
      findings.given(
          CertificateRenewal.of(subject.running().get(), subject.cluster()),
          renewal -> renewal.ifPresent(next -> certificateRenews(subject, next, findings)));
    }
  }

  private static void certificateRenews(
      Subject subject, CertificateRenewal renewal, Findings findings) {
    if (renewal.isNear(subject.now())) {
      findings.add(
          renewal.secret().path(),
          renewal.describe(),
          renewal.next(runbook(subject)),
          Optional.empty());
    }
    renewal.unread().ifPresent(findings::cannotTell);
  }

  private static List<Reason> reasons(Subject subject, Kind... kinds) {
    return subject.health().map(health -> health.of(kinds)).orElse(List.of());
  }

  private static void add(Subject subject, Reason reason, Findings findings) {
    findings.add(STATUS, reason.describe(), reason.next(runbook(subject)), reason.commonCause());
  }

  private static void addTogether(
      Subject subject, String heading, List<Reason> reasons, Findings findings) {
    if (!reasons.isEmpty()) {
      findings.add(
          STATUS,
          heading + reasons.stream().map(Reason::describe).collect(joining("; ")),
          reasons.stream().flatMap(reason -> reason.next(runbook(subject)).stream()).toList(),
          Optional.empty());
    }
  }

  /** What was read and does not tell, such as a site with no pod, concerns the gate alone. */
  private static void passOnDoubts(Subject subject, Findings findings, Kind... kinds) {
    subject.health().stream()
        .flatMap(health -> health.unconfirmed().stream())
        .filter(
            doubt ->
                List.of(kinds).contains(doubt.kind()) && doubt.gap().cause() != Gap.Cause.UNTELLING)
        .forEach(doubt -> findings.cannotTell(doubt.gap()));
  }

  private static Runbook runbook(Subject subject) {
    return new Runbook(subject.running().orElseThrow(), subject.cluster().origin());
  }
}
