package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.kubernetes.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;

/**
 * What a file is applied to.
 *
 * @param schema that of the whole object
 * @param content the top-level fields whose owner counts as the one who delivers the object
 * @param stored empty for a create
 * @param live whether that is the cluster's word, and not a file's
 * @param admits whether the server admits an update from the first object to the second
 * @param settings those that the file may be delivered with
 */
public record Target(
    Schema schema,
    List<String> content,
    Optional<JsonNode> stored,
    boolean live,
    BiPredicate<JsonNode, JsonNode> admits,
    List<SyncSettings> settings) {
  /** Where no Application or Kustomization is known. */
  public Target(
      Schema schema,
      List<String> content,
      Optional<JsonNode> stored,
      boolean live,
      BiPredicate<JsonNode, JsonNode> admits) {
    this(schema, content, stored, live, admits, List.of());
  }

  /** How many of the content's paths a manager owns. */
  int shareOf(Manager manager) {
    return content.stream().mapToInt(field -> manager.fields().below(field).size()).sum();
  }
}
