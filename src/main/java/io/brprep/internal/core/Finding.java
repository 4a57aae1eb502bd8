package io.brprep.internal.core;

import java.util.List;
import java.util.Optional;

/**
 * One thing that is wrong with a group.
 *
 * @param next the safe steps in order, with commands for this group; most findings have none
 * @param commonCause a cause outside the group, in words that are the same for each group it hits
 */
public record Finding(
    Rule rule,
    FieldPath field,
    String message,
    String remedy,
    List<String> next,
    Optional<String> commonCause) {
  public Finding(Rule rule, FieldPath field, String message, String remedy) {
    this(rule, field, message, remedy, List.of(), Optional.empty());
  }

  public Severity severity() {
    return rule.severity();
  }

  public Finding withRemedy(String specific) {
    return new Finding(rule, field, message, specific, next, commonCause);
  }

  public Finding withNext(List<String> steps) {
    return new Finding(rule, field, message, remedy, steps, commonCause);
  }

  public Finding withCommonCause(Optional<String> cause) {
    return new Finding(rule, field, message, remedy, next, cause);
  }
}
