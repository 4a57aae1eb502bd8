package io.brprep.internal.bloodraven.progress;

import static java.util.stream.Collectors.toSet;

import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.LongOperations;
import io.brprep.internal.bloodraven.group.Restore;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.progress.Testimony.State;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.bloodraven.rollout.Request;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Located;
import io.brprep.internal.kubernetes.values.Quantity;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Asks each witness that is not a restart or a promotion, once the planned spec is stored. */
final class Witnesses {
  private final WatchPlan plan;
  private final Observation seen;
  private final History history;
  private final Group group;
  private final WorkMarks marks;
  private final Optional<LongOperations> operations;

  Witnesses(WatchPlan plan, Observation seen, History history) {
    this.plan = plan;
    this.seen = seen;
    this.history = history;
    this.group = seen.stored().orElseThrow().group();
    this.marks = seen.stored().orElseThrow().marks();
    this.operations = group.status().map(Status::operations);
  }

  Testimony ask(Expectation expected) {
    String subject = expected.subject();
    return switch (expected.witness()) {
      case STORED_SPEC, NEW_POD -> new Testimony(State.SEEN, Awaited.Kind.SPEC_STORED.of(""));
      case DNS_RECORD -> dnsRecord();
      case SITE_ADDRESS -> siteAddress(subject);
      case GROWN_VOLUME -> grownVolume(subject);
      case CACHE_PODS -> read(seen.lookups().cachePods(), Awaited.Kind.CACHE_PODS, "", this::cache);
      case SEALED_KEYRINGS -> sealedKeyrings();
      case RESTORE_RUN -> restore(expected);
      case NEW_SECRET -> newSecret(expected);
      case RECLONE_RUN -> reclone(expected);
      case KEYRING_ROTATION -> keyringRotation(expected);
      case OPERATOR_ROLLOUT -> operatorRollout(expected);
      case OPERATOR_AT_WORK -> operatorAtWork();
      case NONE -> unseeable(subject, "nothing that a watch reads shows it");
    };
  }

  /** The record has the stored name and TTL, and the active site's address. */
  Testimony dnsRecord() {
    Optional<Status> status = group.status();
    String active = status.flatMap(Status::activeSite).orElse("");
    Optional<String> address = group.site(active).flatMap(Site::address).map(Located::value);
    String hostname = group.dns().hostname().map(Located::value).orElse("");
    List<String> warnings =
        status.flatMap(Status::plannedFailover).stream()
            .flatMap(run -> run.warnings().stream())
            .filter(warning -> warning.startsWith("DNS"))
            .toList();
    return read(
        seen.lookups().dnsEndpoint(),
        Awaited.Kind.DNS_RECORD,
        active,
        found -> {
          boolean published =
              found.isPresent()
                  && address.isPresent()
                  && found.get().publishes(hostname, address.get())
                  && found.get().entries().stream()
                      .anyMatch(entry -> entry.ttlSeconds() == group.dns().ttlSeconds());
          return seenIf(published, Awaited.Kind.DNS_RECORD.of(active, String.join(", ", warnings)));
        });
  }

  private Testimony siteAddress(String site) {
    return group.site(site).filter(each -> each.serviceType().equals("LoadBalancer")).isPresent()
        ? unseeable("the address of " + site, "a watch does not read its Service")
        : dnsRecord();
  }

  private Testimony grownVolume(String site) {
    if (!group.has(Release.Trait.GROWS_CLAIMS)) {
      return new Testimony(
          State.UNSEEABLE, Awaited.Kind.GROWN_VOLUME.of(site, "this operator resizes no claim"));
    }
    Optional<Quantity> size = group.site(site).flatMap(Site::storageSize);
    Optional<LongOperations.VolumeGrowth> growth =
        operations
            .flatMap(each -> each.volume(site))
            .filter(each -> isSameAmount(Quantity.parse(each.desiredSize()), size));
    if (growth.isEmpty()) {
      return new Testimony(State.PENDING, Awaited.Kind.GROWN_VOLUME.of(site));
    }
    Awaited about =
        Awaited.Kind.GROWN_VOLUME.of(site, words(growth.get().phase(), growth.get().message()));
    return growth.get().hasFailed()
        ? new Testimony(State.FAILED, about)
        : seenIf(growth.get().isDone(), about);
  }

  private Testimony cache(List<Lookups.CachePod> pods) {
    Awaited about = Awaited.Kind.CACHE_PODS.of("");
    if (!group.pods().dragonfly()) {
      return seenIf(pods.isEmpty(), about);
    }
    if (pods.isEmpty() && plan.kind() == WatchPlan.Kind.STORED_SPEC) {
      return new Testimony(State.UNSEEABLE, Awaited.Kind.CACHE_PODS.of("", "there is none"));
    }
    if (!Set.of("", "Ready").contains(marks.cachePhase())) {
      return seenIf(false, Awaited.Kind.CACHE_PODS.of("", marks.cachePhase()));
    }
    Set<String> served = pods.stream().map(Lookups.CachePod::site).collect(toSet());
    return seenIf(
        group.candidates().stream().map(Site::name).allMatch(served::contains)
            && pods.stream().allMatch(this::runsTheSpec),
        about);
  }

  private boolean runsTheSpec(Lookups.CachePod pod) {
    Instant edited = history.specStoredAt().orElse(Instant.MIN);
    return pod.ready()
        && (marks.cacheImage().isEmpty() || pod.images().contains(marks.cacheImage()))
        && !pod.created().orElse(Instant.MIN).isBefore(edited);
  }

  private Testimony sealedKeyrings() {
    if (group.security().encryptedAtRest().isEmpty()) {
      return new Testimony(State.SEEN, Awaited.Kind.SEALED_KEYRINGS.of(""));
    }
    Optional<Status.Condition> ready = condition("EncryptionAtRestReady");
    Awaited about = Awaited.Kind.SEALED_KEYRINGS.of("", ready.map(Witnesses::words).orElse(""));
    if (group.status().filter(Status::refusesEncryption).isPresent()) {
      // The refusal may be the one that this change lifts by its consent.
      return new Testimony(consentsToPlaintext() ? State.PENDING : State.FAILED, about);
    }
    boolean sealed =
        group.sitesByName().keySet().stream()
            .allMatch(site -> keyring(site).filter(LongOperations.Keyring::isSealed).isPresent());
    return seenIf(sealed || ready.filter(Status.Condition::isTrue).isPresent(), about);
  }

  private boolean consentsToPlaintext() {
    return group.security().adoptsPlaintext() || Annotation.ENCRYPTION_ADOPT.on(group).isPresent();
  }

  private Testimony restore(Expectation expected) {
    Optional<LongOperations.RestoreRun> run = operations.flatMap(LongOperations::restoreInPlace);
    boolean armed = group.restores().stream().anyMatch(Restore::inPlace);
    if (run.isEmpty() || (run.get().hasEnded() && !hasMoved(expected))) {
      return seenIf(!armed, Awaited.Kind.RESTORE.of(""));
    }
    Awaited about = Awaited.Kind.RESTORE.of("", words(run.get().phase(), run.get().message()));
    return run.get().failed()
        ? new Testimony(State.FAILED, about)
        : seenIf(run.get().succeeded() && marks.restoreDone().equals(marks.restoreAsked()), about);
  }

  private Testimony newSecret(Expectation expected) {
    String name = expected.subject();
    if (expected.before().isEmpty()) {
      return new Testimony(
          State.UNSEEABLE,
          Awaited.Kind.NEW_SECRET.of(name, "the plan does not have its earlier version"));
    }
    return read(
        seen.lookups().secret(name),
        Awaited.Kind.NEW_SECRET,
        name,
        found ->
            seenIf(
                found.isPresent() && !found.get().version().equals(expected.before().get()),
                Awaited.Kind.NEW_SECRET.of(name)));
  }

  /** The operator removes the request on success, on failure and on refusal alike. */
  private Testimony reclone(Expectation expected) {
    Awaited.Kind kind = Awaited.Kind.RECLONE;
    String site = expected.subject();
    Optional<Status.Condition> clone = condition("Bootstrapping");
    Awaited about = kind.of(site, clone.map(Witnesses::words).orElse(""));
    Optional<String> asked = Annotation.RECLONE_SITE.on(group).map(Request::siteIn);
    boolean requested = asked.equals(Optional.of(site));
    // The status does not say whose clone it tells of, so another's would pass for this one.
    if (asked.isPresent() && !requested && history.reached(expected) != State.RUNNING) {
      return new Testimony(State.REFUSED, kind.of(site));
    }
    if (group.status().flatMap(Status::runningClone).isPresent()
        && (requested || history.reached(expected) != State.PENDING)) {
      return new Testimony(State.RUNNING, about);
    }
    if (requested) {
      return new Testimony(State.REQUESTED, kind.of(site));
    }
    if (!hasMoved(expected) && history.reached(expected) != State.RUNNING) {
      return notBegun(expected, kind);
    }
    if (clone.filter(each -> each.reason().endsWith("Failed")).isPresent()) {
      return new Testimony(State.FAILED, about);
    }
    return seenIf(clone.filter(Status.Condition::isFalse).isPresent(), about);
  }

  private Testimony keyringRotation(Expectation expected) {
    Awaited.Kind kind = Awaited.Kind.KEYRING_ROTATION;
    String site = expected.subject();
    Optional<LongOperations.Keyring> keyring = keyring(site);
    String message = keyring.map(LongOperations.Keyring::message).orElse("");
    if (keyring.filter(LongOperations.Keyring::isBeingSealed).isPresent()
        && (keyring.get().isRotating() || history.reached(expected) != State.PENDING)) {
      return new Testimony(State.RUNNING, kind.of(site, words(keyring.get().phase(), message)));
    }
    if (Annotation.ROTATE_KEYRING.on(group).map(Request::siteIn).equals(Optional.of(site))) {
      return new Testimony(State.REQUESTED, kind.of(site, message));
    }
    if (!hasMoved(expected) && history.reached(expected) != State.RUNNING) {
      return notBegun(expected, kind);
    }
    return seenIf(
        keyring.filter(LongOperations.Keyring::isSealed).isPresent(), kind.of(site, message));
  }

  private Testimony notBegun(Expectation expected, Awaited.Kind kind) {
    boolean withdrawn = history.reached(expected) == State.REQUESTED;
    return new Testimony(withdrawn ? State.REFUSED : State.PENDING, kind.of(expected.subject()));
  }

  /** An earlier upgrade's record stays Complete until the operator puts the group in its queue. */
  private Testimony operatorRollout(Expectation expected) {
    Optional<LongOperations.OperatorRollout> rollout = operations.flatMap(LongOperations::rollout);
    Awaited about = Awaited.Kind.OPERATOR_ROLLOUT.of("");
    if (rollout.isPresent() && !rollout.get().isComplete()) {
      return new Testimony(State.RUNNING, about);
    }
    boolean isNew =
        hasMoved(expected)
            || history.reached(expected) == State.RUNNING
            || plan.origin().filter(WatchPlan.Origin::queued).isPresent();
    boolean rendered =
        marks.renderer().isEmpty()
            || seen.deployments().stream()
                .filter(deployment -> group.site(deployment.site()).isPresent())
                .allMatch(deployment -> deployment.renderer().equals(marks.renderer()));
    return seenIf(rollout.isPresent() && isNew && rendered, about);
  }

  private Testimony operatorAtWork() {
    return history.update().begun() || !seen.hasPodOlderThanTheSpecOf(group)
        ? new Testimony(State.SEEN, Awaited.Kind.SPEC_STORED.of(""))
        : unseeable(
            "the stored spec", "nothing that this login may read shows that the operator runs");
  }

  private boolean hasMoved(Expectation expected) {
    return expected.before().filter(before -> !before.equals(marks.of(expected))).isPresent();
  }

  private Optional<LongOperations.Keyring> keyring(String site) {
    return operations.flatMap(each -> each.keyring(site));
  }

  private Optional<Status.Condition> condition(String type) {
    return group.status().flatMap(status -> status.condition(type));
  }

  private static <T> Testimony read(
      Fact<T> fact, Awaited.Kind kind, String subject, Function<T, Testimony> judge) {
    return fact.fold(
        judge,
        gap ->
            new Testimony(
                Lookups.isLasting(gap) ? State.UNSEEABLE : State.PENDING,
                kind.of(subject, gap.cause() == Gap.Cause.NOT_GIVEN ? "" : gap.why())));
  }

  private static Testimony seenIf(boolean isSeen, Awaited about) {
    return new Testimony(isSeen ? State.SEEN : State.PENDING, about);
  }

  private static Testimony unseeable(String subject, String why) {
    return new Testimony(State.UNSEEABLE, Awaited.Kind.EFFECT.of(subject, why));
  }

  private static boolean isSameAmount(Optional<Quantity> one, Optional<Quantity> other) {
    return one.isPresent()
        && other.isPresent()
        && !one.get().isAbove(other.get())
        && !other.get().isAbove(one.get());
  }

  private static String words(Status.Condition condition) {
    return words(condition.reason(), condition.message());
  }

  private static String words(String phase, String message) {
    return message.isEmpty() ? phase : phase + ": " + message;
  }
}
