package io.brprep.internal.kubernetes.schema.cel;

import java.util.Map;

/** A compiled CEL expression. Any number of threads may evaluate it. */
@FunctionalInterface
interface Expression {
  Outcome evaluate(Map<String, Object> variables);

  /** How an evaluation ends. */
  sealed interface Outcome {}

  record Value(Object value) implements Outcome {}

  /** An error that the API server would meet too. */
  record Failed(String why) implements Outcome {}

  /** Any other error. It says nothing about what the server would do. */
  record Unsupported(String why) implements Outcome {}
}
