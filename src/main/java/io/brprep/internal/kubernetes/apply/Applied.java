package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Gap;
import java.util.List;
import java.util.Optional;

/**
 * What applying a file comes to.
 *
 * @param object what would be stored, before defaults; in spite of any refusal
 * @param refusals those of kubectl or the server that the definition has no part in
 * @param gap what the result had to do without
 * @param withoutHandEdits the object as its last delivery left it, where that can be told
 * @param recreation present if the tool deletes the object and makes it anew
 * @param passOver present if the tool leaves the object alone
 */
public record Applied(
    ApplyMethod method,
    JsonNode object,
    List<Finding> refusals,
    Optional<Gap> gap,
    Optional<JsonNode> withoutHandEdits,
    Optional<Recreation> recreation,
    Optional<PassOver> passOver) {
  /**
   * An annotation makes a tool delete the object, and create it from the file.
   *
   * @param afterRefusal whether it does so only because the server refuses this update
   */
  public record Recreation(Tool tool, Directive cause, boolean afterRefusal) {}

  /**
   * An annotation makes a tool send nothing.
   *
   * @param withheld what it would store otherwise
   */
  public record PassOver(Tool tool, Directive cause, JsonNode withheld) {}

  Applied(
      ApplyMethod method,
      JsonNode object,
      List<Finding> refusals,
      Optional<Gap> gap,
      Optional<JsonNode> withoutHandEdits) {
    this(method, object, refusals, gap, withoutHandEdits, Optional.empty(), Optional.empty());
  }

  /** The file as it is, in place of a stored object that it cannot be merged into. */
  public static Applied acrossGenerations(JsonNode file) {
    ApplyMethod method = ApplyMethod.whole(ApplyMethod.Basis.OTHER_GENERATION);
    return new Applied(method, file, List.of(), Optional.empty(), Optional.empty());
  }

  /** Whether the server is asked to create the object, so that no rule for updates applies. */
  public boolean isAlwaysCreated() {
    return recreation.isPresent() && !recreation.get().afterRefusal();
  }

  Applied by(Tool tool) {
    return new Applied(
        method.by(tool), object, refusals, gap, withoutHandEdits, recreation, passOver);
  }

  Applied with(Gap other) {
    return new Applied(
        method, object, refusals, Optional.of(other), withoutHandEdits, recreation, passOver);
  }

  Applied with(Recreation other) {
    return new Applied(
        method, object, refusals, gap, withoutHandEdits, Optional.of(other), passOver);
  }

  Applied with(PassOver other) {
    return new Applied(
        method, object, refusals, gap, withoutHandEdits, recreation, Optional.of(other));
  }
}
