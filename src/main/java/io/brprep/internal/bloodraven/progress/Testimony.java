package io.brprep.internal.bloodraven.progress;

/** What the witness of one {@link Expectation} says. */
record Testimony(State state, Awaited about) {
  /** The first three are in the order in which an operation goes through them. */
  enum State {
    PENDING,
    /** The annotation that asks for it is stored. */
    REQUESTED,
    RUNNING,
    SEEN,
    FAILED,
    /** The operator has removed the request, and done nothing. */
    REFUSED,
    /** No witness can be read. */
    UNSEEABLE;

    boolean isOutstanding() {
      return compareTo(RUNNING) <= 0;
    }
  }
}
