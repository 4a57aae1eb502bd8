package io.brprep.internal.bloodraven.group.decode;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.brprep.internal.bloodraven.group.FailoverHold;
import io.brprep.internal.bloodraven.group.FailoverRun;
import io.brprep.internal.bloodraven.group.LongOperations;
import io.brprep.internal.bloodraven.group.SiteFault;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Located;
import io.brprep.internal.document.Cursor;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Converts a group's status, in the words of either generation. */
public final class Statuses {
  private Statuses() {}

  /** Generators write {@code status: {}}, which is no status. */
  static Optional<Status> from(Cursor status) {
    if (!status.node().isObject() || status.node().isEmpty()) {
      return Optional.empty();
    }
    LongOperations operations = OperationStatuses.from(status);
    List<Located<String>> unrecognised = StatusWords.unrecognised(status);
    Set<FieldPath> unreadFields = unrecognised.stream().map(Located::path).collect(toSet());
    Map<String, SiteFault> barred = barredElsewhere(operations);
    List<SiteStatus> sites =
        status.field("sites").items().stream()
            .map(site -> site(site, barred, operations, unreadFields))
            .toList();
    List<Status.Condition> conditions = conditions(status);
    return Optional.of(
        new Status(
            status.field("activeSite").text(),
            sites,
            Sites.byName(sites, SiteStatus::name),
            conditions,
            status.field("updatePhase").text(),
            operations,
            plannedFailover(status.field("plannedFailover")),
            failoverHold(status.field("plannedFailoverHold"), conditions),
            status.field("observedGeneration").integer(),
            lastFailover(status.field("lastFailover")),
            unrecognised));
  }

  private static Optional<FailoverHold> failoverHold(
      Cursor hold, List<Status.Condition> conditions) {
    if (hold.exists()) {
      return Optional.of(
          new FailoverHold(
              hold.field("runID").node().asText(),
              hold.field("ambiguousSites").texts(),
              words(hold)));
    }
    return conditions.stream()
        .filter(condition -> condition.type().equals("AutomaticFailoverHeld") && condition.isTrue())
        .findFirst()
        .map(condition -> new FailoverHold("", List.of(), condition.message()));
  }

  /** The reason and the message, as far as they are given. */
  static String words(Cursor state) {
    return Stream.of("reason", "message")
        .flatMap(field -> state.field(field).text().stream())
        .collect(joining(": "));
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
                        .toList(),
                    run.get("result.outcome").textOrEmpty(),
                    run.get("result.warnings").texts(),
                    run.get("result.completionTime").time().or(run.field("completionTime")::time)));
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
                    truth(condition.field("status")),
                    condition.field("reason").textOrEmpty(),
                    condition.field("message").textOrEmpty()))
        .toList();
  }

  /** Unquoted in YAML, True and False are booleans. */
  private static String truth(Cursor state) {
    if (state.node().isBoolean()) {
      return state.isTrue() ? "True" : "False";
    }
    return state.textOrEmpty();
  }

  private static SiteStatus site(
      Cursor site,
      Map<String, SiteFault> barred,
      LongOperations operations,
      Set<FieldPath> unreadFields) {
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
        divergence(site),
        operations
            .keyring(name)
            .map(LongOperations.Keyring::phase)
            .filter(phase -> !phase.isEmpty()),
        site.field("sourceHost").text(),
        site.field("gtidExecuted").text(),
        site.field("lastSeenTime").time().or(site.field("lastSeen")::time),
        site.field("recoveryState").is("RecoveryInProgress"),
        Stream.of("state", "replication")
            .map(site.path()::field)
            .noneMatch(unreadFields::contains));
  }

  /** A replica's audit finds such transactions on a site that still replicates. */
  private static Optional<SiteStatus.Divergence> divergence(Cursor site) {
    Optional<String> gtids = site.field("divergentGtid").text();
    Optional<Long> count = site.field("divergentTransactionCount").integer().filter(n -> n > 0);
    boolean diverged =
        gtids.isPresent()
            || count.isPresent()
            || site.field("recoveryState").is("RecoveryBlocked")
            || site.field("sourceConvergenceReason").is("GTIDDiverged");
    return diverged ? Optional.of(new SiteStatus.Divergence(gtids, count)) : Optional.empty();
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
    String state = site.field("recoveryState").textOrEmpty();
    return switch (state) {
      case "RecoveryBlocked" -> Optional.of(new SiteFault(name, SiteFault.Kind.DIVERGENT, state));
      case "RecloneRequired" ->
          Optional.of(new SiteFault(name, SiteFault.Kind.MUST_BE_RECLONED, state));
      default -> Optional.empty();
    };
  }

  /** By site, what bars it from promotion and is not in its own entry. */
  private static Map<String, SiteFault> barredElsewhere(LongOperations operations) {
    Map<String, SiteFault> faults = new HashMap<>();
    operations.keyrings().values().stream()
        .filter(LongOperations.Keyring::isRotating)
        .forEach(
            keyring ->
                faults.put(keyring.site(), SiteFault.Kind.ROTATING_KEYRING.of(keyring.site())));
    operations.reclones().stream()
        .flatMap(reclones -> reclones.pending().stream())
        .forEach(site -> faults.put(site, SiteFault.Kind.AWAITS_RECLONE_AFTER_RESTORE.of(site)));
    return faults;
  }
}
