package io.brprep.internal.kubernetes.schema.cel;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.schema.Values;

/** Carries an outcome out of a function or a value, through the CEL interpreter. */
final class EvaluationException extends RuntimeException {
  private final Expression.Outcome outcome;

  EvaluationException(Expression.Outcome outcome) {
    super(outcome.toString(), null, false, false);
    this.outcome = outcome;
  }

  static EvaluationException failed(String why) {
    return new EvaluationException(new Expression.Failed(why));
  }

  static EvaluationException isNot(String text, String expected) {
    return failed(Words.quote(text) + " is not " + expected);
  }

  static EvaluationException isNot(JsonNode value, String expected) {
    return failed(Values.show(value) + " is not " + expected);
  }

  Expression.Outcome outcome() {
    return outcome;
  }
}
