package io.brprep.internal.bloodraven.progress;

import static java.util.stream.Collectors.toSet;

import io.brprep.internal.bloodraven.change.Witness;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.bloodraven.health.Reason;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A plan and the state that it starts from: all that a watch needs. A JSON report stores it as its
 * baseline, so it holds digests and names, and no value of a spec or a Secret.
 *
 * @param origin empty for a group that is yet to be created
 * @param specDigest that of the spec which is to be stored
 * @param primaryIsOpen whether the plan leaves open which site ends up writable
 * @param keepsHashes whether a site may restart and keep its hash, so that only its pod's age tells
 * @param sites every site of the spec which is to be stored
 * @param saved what its report decided, if it was read from one
 */
public record WatchPlan(
    ObjectId group,
    Kind kind,
    Optional<Origin> origin,
    String specDigest,
    List<WatchStep> steps,
    boolean primaryIsOpen,
    boolean keepsHashes,
    List<SiteStart> sites,
    List<Expectation> expectations,
    Optional<SavedDecision> saved) {

  /** What is followed. */
  public enum Kind {
    /** An edit, new contents of a Secret, or a request for work on a site. */
    UPDATE,
    FAILOVER,
    /** Whatever the pods still lack of the stored spec. The first observation gives the steps. */
    STORED_SPEC
  }

  /**
   * The stored group when the plan was made.
   *
   * @param lastFailoverRun the planned failover that its status still shows, or empty
   * @param updating whether an earlier update was changing the hashes
   * @param queued whether an upgrade of the operator had yet to be through with it
   * @param stall the operator's message, if an update had stalled
   * @param faults what was amiss already, and is not for this change to mend; see {@link #faultId}
   */
  public record Origin(
      String uid,
      long generation,
      Optional<String> activeSite,
      String lastFailoverRun,
      boolean updating,
      boolean queued,
      Optional<String> stall,
      List<String> faults) {}

  /**
   * A site when the plan was made.
   *
   * @param hash that of its pod, which a client cannot compute and so must have recorded
   * @param visible whether its Deployment shows the change even without a hash
   * @param mustRecover whether it has to be sound at the end, as it was or is new
   * @param skipped whether it drifts, and the operator passes it over for now
   */
  public record SiteStart(
      String name, Optional<String> hash, boolean visible, boolean mustRecover, boolean skipped) {

    SiteStart with(Optional<String> other) {
      return new SiteStart(name, other, visible, mustRecover, skipped);
    }
  }

  /** With the hashes of the pods, unless an earlier update is about to replace those too. */
  public WatchPlan withHashesOf(List<SitePod> pods) {
    if (origin.filter(Origin::updating).isPresent()) {
      return this;
    }
    return withHashes(
        site -> {
          Set<Optional<String>> hashes =
              pods.stream()
                  .filter(pod -> pod.site().equals(site.name()))
                  .map(SitePod::hash)
                  .collect(toSet());
          return hashes.size() == 1 ? hashes.iterator().next() : Optional.empty();
        });
  }

  /**
   * Completes the plan from a watch's first observation.
   *
   * @throws UnusableException if nothing would show that a site has restarted
   */
  public WatchPlan startingAt(Observation first) {
    Optional<Observation.Stored> stored =
        first.stored().filter(found -> Deviations.ofIdentity(this, found).isEmpty());
    if (stored.isEmpty()) {
      return this;
    }
    if (kind == Kind.STORED_SPEC) {
      return StoredSpecPlans.of(this, stored.get().group(), first);
    }
    if (!isStored(stored.get())) {
      // Until the spec is stored, a Deployment's hash is an old one.
      return withHashes(
          site ->
              site.hash().or(() -> first.deployment(site.name()).flatMap(SiteDeployment::hash)));
    }
    Group group = stored.get().group();
    if (editsSpecOf(group)) {
      return saved.isPresent() ? this : withoutHashesNewerThanTheSpec(group, first);
    }
    requireWitnessOfEachRestart();
    return this;
  }

  public boolean isCreate() {
    return origin.isEmpty();
  }

  public boolean restartsASite() {
    return steps.stream().anyMatch(WatchStep::isRestart);
  }

  public boolean expects(Witness witness) {
    return expectations.stream().anyMatch(expected -> expected.witness() == witness);
  }

  /** The names of the Secrets that are to get new contents. */
  public List<String> plannedSecrets() {
    return expectations.stream()
        .filter(expected -> expected.witness() == Witness.NEW_SECRET)
        .map(Expectation::subject)
        .toList();
  }

  /** The ids of what kept the saved report's gate closed, if it was. */
  public List<String> gateClosedBy() {
    return saved.map(SavedDecision::closedBy).orElse(List.of());
  }

  /** Such as {@code volume-growth-failed fra}. */
  static String faultId(Reason reason) {
    String variant = reason.variant().isEmpty() ? "" : "/" + reason.variant();
    return (Words.id(reason.kind()) + variant + " " + String.join(" ", reason.sites())).strip();
  }

  boolean knewOf(Reason reason) {
    return origin.filter(old -> old.faults().contains(faultId(reason))).isPresent();
  }

  boolean isStored(Observation.Stored stored) {
    return kind == Kind.STORED_SPEC || stored.specDigest().equals(specDigest);
  }

  /** Whether the group, which has the planned spec, had another or none when the plan was made. */
  boolean editsSpecOf(Group stored) {
    long generation = stored.metadata().generation().orElse(0L);
    return origin.map(old -> generation > old.generation()).orElse(true);
  }

  /** The expectation that tells how far a step has come, for one that has its own. */
  Optional<Expectation> expectationOf(WatchStep step) {
    Witness witness =
        step.action() == WatchStep.Action.RECLONE ? Witness.RECLONE_RUN : Witness.KEYRING_ROTATION;
    return expectations.stream()
        .filter(expected -> expected.witness() == witness && expected.subject().equals(step.site()))
        .findFirst();
  }

  Optional<SiteStart> site(String name) {
    return sites.stream().filter(site -> site.name().equals(name)).findFirst();
  }

  Optional<String> firstPrimary() {
    return origin.flatMap(Origin::activeSite);
  }

  Optional<String> successor() {
    return steps.stream().filter(WatchStep::isPromotion).map(WatchStep::site).findFirst();
  }

  /** Empty if any site may end up writable. */
  Optional<String> lastPrimary() {
    return primaryIsOpen ? Optional.empty() : successor().or(this::firstPrimary);
  }

  /** A sync can land while the plan is being made, so that a recorded hash is a new one already. */
  private WatchPlan withoutHashesNewerThanTheSpec(Group group, Observation first) {
    Instant written = group.metadata().specWritten().orElse(Instant.MAX);
    return withHashes(
        site ->
            first
                    .currentPod(site.name())
                    .filter(pod -> pod.hash().equals(site.hash()))
                    .flatMap(SitePod::created)
                    .filter(written::isBefore)
                    .isPresent()
                ? Optional.empty()
                : site.hash());
  }

  /** With no edit of the spec, a restart shows by a hash or by the time of a Secret's write. */
  private void requireWitnessOfEachRestart() {
    boolean timed =
        expectations.stream()
            .anyMatch(each -> each.witness() == Witness.NEW_SECRET && each.before().isPresent());
    List<String> hidden =
        sites.stream()
            .filter(site -> steps.contains(WatchStep.restart(site.name())))
            .filter(site -> site.hash().isEmpty() && !site.visible())
            .map(SiteStart::name)
            .toList();
    if (!timed && !hidden.isEmpty()) {
      throw new UnusableException(
          "cannot follow %s: nothing in the pod of %s shows this change but its hash, and the old hash is not known; plan while the sites are up and no update runs, with the right to list their pods"
              .formatted(group, Words.few(hidden)));
    }
  }

  private WatchPlan withHashes(Function<SiteStart, Optional<String>> hash) {
    return with(sites.stream().map(site -> site.with(hash.apply(site))).toList(), expectations);
  }

  private WatchPlan with(List<SiteStart> otherSites, List<Expectation> otherExpectations) {
    return new WatchPlan(
        group,
        kind,
        origin,
        specDigest,
        steps,
        primaryIsOpen,
        keepsHashes,
        otherSites,
        otherExpectations,
        saved);
  }
}
