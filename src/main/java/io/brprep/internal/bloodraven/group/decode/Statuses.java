package io.brprep.internal.bloodraven.group.decode;

import io.brprep.internal.bloodraven.group.FailoverRun;
import io.brprep.internal.bloodraven.group.SiteFault;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.document.Cursor;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Converts a group's status, in the words of either generation. */
public final class Statuses {
  private Statuses() {}

  /** Generators write {@code status: {}}, which is no status. */
  static Optional<Status> from(Cursor status) {
    if (!status.node().isObject() || status.node().isEmpty()) {
      return Optional.empty();
    }
    Map<String, SiteFault> barred = barredElsewhere(status);
    Map<String, String> keyrings = new HashMap<>();
    for (Cursor keyring : status.get("encryptionAtRest.sites").items()) {
      keyring
          .field("phase")
          .text()
          .ifPresent(phase -> keyrings.put(keyring.field("name").node().asText(), phase));
    }
    List<SiteStatus> sites =
        status.field("sites").items().stream().map(site -> site(site, barred, keyrings)).toList();
    return Optional.of(
        new Status(
            status.field("activeSite").text(),
            sites,
            Sites.byName(sites, SiteStatus::name),
            conditions(status),
            new Status.Phases(
                status.field("updatePhase").textOrEmpty(),
                status.get("restore.phase").textOrEmpty(),
                status.get("restoreInPlace.phase").textOrEmpty(),
                status.get("rollout.phase").textOrEmpty()),
            plannedFailover(status.field("plannedFailover")),
            status
                .field("plannedFailoverHold")
                .present()
                .map(hold -> hold.field("runID").node().asText()),
            status.field("observedGeneration").integer(),
            lastFailover(status.field("lastFailover"))));
  }

  private static Optional<FailoverRun> plannedFailover(Cursor run) {
    return run.field("phase")
        .text()
        .map(
            phase ->
                new FailoverRun(
                    run.field("runID").text().or(run.field("startTime")::text).orElse(phase),
                    run.field("targetSite").text().or(run.field("target")::text),
                    phase,
                    Stream.of("admission.waitReason", "admission.deferReason", "reason")
                        .flatMap(field -> run.get(field).text().stream())
                        .findFirst()
                        .orElse(""),
                    Stream.of(
                            "result.outcome",
                            "result.reason",
                            "reason",
                            "result.message",
                            "message")
                        .flatMap(field -> run.get(field).text().stream())
                        .toList()));
  }

  /** A time in 1.6, and a block with a time in 1.8. */
  private static Fact<Optional<Instant>> lastFailover(Cursor failover) {
    Optional<Instant> time = failover.time().or(() -> failover.field("time").time());
    return failover.exists() && time.isEmpty()
        ? Fact.unknown(
            new Gap(Gap.Cause.UNTELLING, failover.path().toString(), "the time cannot be read"))
        : Fact.known(time);
  }

  private static List<Status.Condition> conditions(Cursor status) {
    return status.field("conditions").items().stream()
        .map(
            condition ->
                new Status.Condition(
                    condition.field("type").textOrEmpty(),
                    // Unquoted in YAML, True is a boolean.
                    condition.field("status").is("True") || condition.field("status").isTrue(),
                    condition.field("reason").textOrEmpty(),
                    condition.field("message").textOrEmpty()))
        .toList();
  }

  private static SiteStatus site(
      Cursor site, Map<String, SiteFault> barred, Map<String, String> keyrings) {
    String name = site.field("name").node().asText();
    Cursor replication = site.field("replication");
    return new SiteStatus(
        name,
        state(site),
        unsound(name, site),
        recovery(name, site).or(() -> Optional.ofNullable(barred.get(name))),
        site.field("secondsBehindSource").integer(),
        replication.is("Healthy") || replication.is("Lagging")
            ? Optional.of(replication.is("Lagging"))
            : Optional.empty(),
        site.field("divergentGtid").text(),
        Optional.ofNullable(keyrings.get(name)));
  }

  private static SiteStatus.State state(Cursor site) {
    return switch (site.field("state").textOrEmpty()) {
      case "writable", "Writable" -> SiteStatus.State.WRITABLE;
      case "read-only", "ReadOnly" -> SiteStatus.State.READ_ONLY;
      case "unreachable", "Unreachable" -> SiteStatus.State.UNREACHABLE;
      default -> SiteStatus.State.UNKNOWN;
    };
  }

  private static Optional<SiteFault> unsound(String name, Cursor site) {
    Cursor replication = site.field("replication");
    Cursor convergence = site.field("sourceConvergenceState");
    if (state(site) != SiteStatus.State.READ_ONLY) {
      return Optional.of(
          new SiteFault(
              name,
              SiteFault.Kind.NOT_READ_ONLY,
              site.field("state").textOrEmpty().toLowerCase(Locale.ROOT)));
    }
    if (!site.field("replicating").isTrue()
        && !replication.is("Healthy")
        && !replication.is("Lagging")) {
      return Optional.of(SiteFault.Kind.NOT_REPLICATING.of(name));
    }
    return convergence.is("Pending") || convergence.is("Blocked")
        ? Optional.of(new SiteFault(name, SiteFault.Kind.NOT_CONVERGED, convergence.textOrEmpty()))
        : Optional.empty();
  }

  private static Optional<SiteFault> recovery(String name, Cursor site) {
    return site.field("recoveryState")
        .text()
        .filter(state -> state.equals("RecoveryBlocked") || state.equals("RecloneRequired"))
        .map(state -> new SiteFault(name, SiteFault.Kind.MUST_BE_RECLONED, state));
  }

  /** By site, what bars it from promotion and is not in its own entry. */
  private static Map<String, SiteFault> barredElsewhere(Cursor status) {
    Map<String, SiteFault> faults = new HashMap<>();
    for (Cursor keyring : status.get("encryptionAtRest.sites").items()) {
      if (keyring.field("unsealReason").is("Rotation")) {
        String site = keyring.field("name").node().asText();
        faults.put(site, SiteFault.Kind.ROTATING_KEYRING.of(site));
      }
    }
    for (String site : status.get("restoreReclones.pending").texts()) {
      faults.put(site, SiteFault.Kind.AWAITS_RECLONE_AFTER_RESTORE.of(site));
    }
    return faults;
  }
}
