package io.brprep.internal.bloodraven.group;

import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import java.time.Instant;
import java.util.Optional;

/**
 * One site as the operator saw it.
 *
 * @param unsound why it is not a sound follower; lag is no part of that
 * @param barred why it may not be promoted, even if it is sound
 * @param flaggedLagging the operator's own verdict on the lag, if it gives one
 * @param divergence present if it has transactions that the primary lacks
 * @param keyringPhase present with encryption at rest
 * @param sourceHost the host that it replicates from
 * @param rejoining whether it is a former primary that the operator is making a follower
 * @param recognised whether brprep knows the words for its state and its replication
 */
public record SiteStatus(
    String name,
    State state,
    Optional<SiteFault> unsound,
    Optional<SiteFault> barred,
    Optional<Long> lagSeconds,
    Optional<Boolean> flaggedLagging,
    Optional<Divergence> divergence,
    Optional<String> keyringPhase,
    Optional<String> sourceHost,
    Optional<String> gtidExecuted,
    Optional<Instant> lastSeen,
    boolean rejoining,
    boolean recognised) {

  /** How the site answered the last probe. */
  public enum State {
    WRITABLE,
    READ_ONLY,
    UNREACHABLE,
    UNKNOWN
  }

  /** A lag past the limit. The seconds are empty if only the operator's verdict tells of it. */
  public record Lag(Optional<Long> seconds, long limitSeconds) {}

  /** The transactions that only one site has, as far as the status names and counts them. */
  public record Divergence(Optional<String> gtids, Optional<Long> count) {}

  public Optional<String> divergentGtid() {
    return divergence.flatMap(Divergence::gtids);
  }

  public boolean writable() {
    return state == State.WRITABLE;
  }

  public boolean hasUnsealedKeyring() {
    return keyringPhase.filter(phase -> !phase.equals("Sealed")).isPresent();
  }

  /** Known to be empty if the site is within the limit. */
  public Fact<Optional<Lag>> lagPast(long limitSeconds) {
    if (lagSeconds.isEmpty() && flaggedLagging.isEmpty()) {
      return Fact.unknown(new Gap(Gap.Cause.UNTELLING, "site " + name, "the status gives no lag"));
    }
    Optional<Long> past = lagSeconds.filter(lag -> lag > limitSeconds);
    return Fact.known(
        past.isPresent() || flaggedLagging.orElse(false)
            ? Optional.of(new Lag(past, limitSeconds))
            : Optional.empty());
  }
}
