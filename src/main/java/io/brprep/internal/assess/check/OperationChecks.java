package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.rollout.BlockerWords;
import io.brprep.internal.bloodraven.rollout.Effect;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.internal.bloodraven.rollout.Request;
import io.brprep.internal.bloodraven.rollout.RequestWords;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.rollout.SiteWords;
import io.brprep.internal.core.FieldPath;
import java.util.List;
import java.util.Optional;

/** Operations that are no edit of the spec: requests by annotation, and drains. */
final class OperationChecks {
  private static final FieldPath ACTIVE_SITE = FieldPath.of("status", "activeSite");

  private OperationChecks() {}

  /** A group with a status may have the request from a person, and be waiting to act on it. */
  static void requestInManifest(Subject subject, Findings findings) {
    Optional<Group> stored =
        subject
            .running()
            .filter(group -> group.status().isPresent() || !subject.cluster().isOffline());
    for (Annotation request : Annotation.REQUESTS) {
      Optional<String> asked =
          stored.isPresent()
              ? request.addedBy(subject.group(), stored.get())
              : request.on(subject.group());
      if (asked.isPresent()) {
        findings.about(
            request.path(),
            "the file asks the operator for work, and will ask again at every sync");
      }
    }
  }

  static void requestRefused(Subject subject, Findings findings) {
    for (Request request : requests(subject)) {
      Optional<Plan> refused =
          subject
              .plan()
              .filter(plan -> request.operation().equals(Optional.of(plan.goal())))
              .filter(plan -> !plan.refusals().isEmpty());
      if (request.flaw().isPresent()) {
        refuse(request, RequestWords.flaw(request, subject.running().orElseThrow()), findings);
      } else if (refused.isPresent()) {
        refuse(
            request, BlockerWords.detail(refused.get().refusals().get(0), refused.get()), findings);
      }
    }
  }

  private static void refuse(Request request, String why, Findings findings) {
    findings.about(request.annotation().path(), "the operator will refuse this request: " + why);
  }

  static void drainStopsWrites(Subject subject, Findings findings) {
    subject
        .plan()
        .flatMap(plan -> plan.effect(Effect.Outage.class))
        .ifPresent(outage -> findings.add(ACTIVE_SITE, SiteWords.of(outage)));
  }

  static void drainForcesFailover(Subject subject, Findings findings) {
    Optional<Effect.Emergency> emergency =
        subject.plan().flatMap(plan -> plan.effect(Effect.Emergency.class));
    if (emergency.isEmpty()) {
      return;
    }
    Optional<String> zone = subject.rollout().orElseThrow().situation().operation().lostZone();
    List<String> heirs = emergency.get().heirs();
    Optional<String> target =
        heirs.stream().filter(subject.rollout().orElseThrow()::isPromotable).findFirst();
    String remedy =
        "%s first, as --what-if failover=%s plans it, wait for Succeeded, and then drain."
            .formatted(
                target.isPresent() ? "Fail over" : "Repair the standby and fail over",
                target.orElse(heirs.get(0)));
    findings.add(
        ACTIVE_SITE,
        "%s takes the primary %s down with no handoff, and %s takes over in an emergency failover"
            .formatted(
                zone.map(name -> "the loss of " + name).orElse("the drain"),
                subject.plan().flatMap(Plan::activeSite).orElseThrow(),
                SiteWords.heir(heirs)),
        zone.isPresent()
            ? "Keep the standby caught up: what it has not received is lost with the zone."
            : remedy);
  }

  private static List<Request> requests(Subject subject) {
    return subject.rollout().map(Rollout::requests).orElse(List.of());
  }
}
