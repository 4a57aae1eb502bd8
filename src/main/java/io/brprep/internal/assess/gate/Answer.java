package io.brprep.internal.assess.gate;

import io.brprep.internal.core.Fact;
import java.util.function.Function;

/** The state of a condition, and what it rests on. */
public record Answer(State state, String detail) {
  /** Only the first opens a gate. */
  public enum State {
    MET,
    FAILED,
    UNKNOWN
  }

  static Answer met(String detail) {
    return new Answer(State.MET, detail);
  }

  static Answer failed(String detail) {
    return new Answer(State.FAILED, detail);
  }

  static Answer unknown(String detail) {
    return new Answer(State.UNKNOWN, detail);
  }

  static <T> Answer given(Fact<T> fact, Function<T, Answer> decide) {
    return fact.fold(decide, gap -> unknown(gap.describe()));
  }
}
