package io.brprep.internal.bloodraven.group;

import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import java.util.Optional;

/**
 * One site as the operator saw it.
 *
 * @param unsound why it is not a sound follower; lag is no part of that
 * @param barred why it may not be promoted, even if it is sound
 * @param flaggedLagging the operator's own verdict on the lag, if it gives one
 * @param divergentGtid the transactions that only this site has
 * @param keyringPhase present with encryption at rest
 */
public record SiteStatus(
    String name,
    State state,
    Optional<SiteFault> unsound,
    Optional<SiteFault> barred,
    Optional<Long> lagSeconds,
    Optional<Boolean> flaggedLagging,
    Optional<String> divergentGtid,
    Optional<String> keyringPhase) {

  /** How the site answered the last probe. */
  public enum State {
    WRITABLE,
    READ_ONLY,
    UNREACHABLE,
    UNKNOWN
  }

  /** A lag past the limit. The seconds are empty if only the operator's verdict tells of it. */
  public record Lag(Optional<Long> seconds, long limitSeconds) {}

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
