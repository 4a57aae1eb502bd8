package io.brprep.internal.core;

/** What could not be found out, and why. */
public record Gap(Cause cause, String what, String why) {
  /** Why a fact is unknown. */
  public enum Cause {
    /** The run was not given the source: no cluster, no status, no stored group. */
    NOT_GIVEN,
    /** The value was read but does not tell, as an image without a version. */
    UNTELLING,
    /** The value was read, but is older than what it describes. */
    STALE,
    /**
     * The run has not read it. The pipeline reads what an assessment asks for, and assesses again.
     */
    UNREAD,
    FORBIDDEN,
    UNAUTHORIZED,
    FAILED;

    /** Whether brprep tried and did not succeed, which is what a SKIP line reports. */
    public boolean isSkip() {
      return this != NOT_GIVEN && this != UNTELLING;
    }
  }

  public static Gap offline(String what) {
    return new Gap(Cause.NOT_GIVEN, what, "no cluster was read");
  }

  public static Gap unread(String what) {
    return new Gap(Cause.UNREAD, what, "it was not read");
  }

  public String describe() {
    return why + " (" + what + ")";
  }
}
