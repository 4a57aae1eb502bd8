package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.kubernetes.apply.ApplyMethod.Basis;
import java.util.List;
import java.util.Optional;

/**
 * What one tool does with a file: the signs that it leaves, what it stores, and its annotations.
 */
interface Delivery {
  /** Whether this is one of the entries in {@code managedFields} that the tool writes. */
  boolean wrote(Manager manager);

  /** Whether the stored object shows that the tool has delivered it. */
  default boolean hasLeftSigns(Submission submission) {
    return submission.managers().stream().anyMatch(this::wrote);
  }

  /** What the tool may store if no annotation steers it, the likeliest first. */
  List<Outcome> outcomes(Submission submission, Basis basis) throws CannotMergeException;

  /** Whether the file or the stored object has an annotation that {@link #steered} obeys. */
  default boolean isAddressed(Submission submission) {
    return false;
  }

  /** What the tool's annotations make of an outcome. */
  default List<Outcome> steered(Submission submission, Outcome outcome) {
    return List.of(outcome);
  }

  /** What makes the tool keep an object whose file has gone. */
  default Optional<Directive> keeps(JsonNode stored) {
    return Optional.empty();
  }
}
