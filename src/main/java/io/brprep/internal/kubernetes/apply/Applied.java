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
 */
public record Applied(
    ApplyMethod method,
    JsonNode object,
    List<Finding> refusals,
    Optional<Gap> gap,
    Optional<JsonNode> withoutHandEdits) {
  /** The file as it is, in place of a stored object that it cannot be merged into. */
  public static Applied acrossGenerations(JsonNode file) {
    ApplyMethod method = ApplyMethod.whole(ApplyMethod.Basis.OTHER_GENERATION);
    return new Applied(method, file, List.of(), Optional.empty(), Optional.empty());
  }
}
