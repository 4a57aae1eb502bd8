package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.UnusableException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** How kubectl, which Argo CD embeds, moves an object from client-side to server-side apply. */
final class ClientSideMigration {
  private ClientSideMigration() {}

  /**
   * The fields that the server lets kubectl's own manager take without force: those that are still
   * as the last client-side apply wrote them.
   */
  static FieldSet freeToTake(Shaped stored, JsonNode file, String applier) {
    Optional<JsonNode> lastApplied =
        applier.equals(ApplyFlags.ServerSide.DEFAULT_MANAGER)
            ? readableLastApplied(stored.value())
            : Optional.empty();
    if (lastApplied.isEmpty()
        || !lastApplied.get().path("apiVersion").equals(file.path("apiVersion"))) {
      return FieldSet.EMPTY;
    }
    Shaped last = stored.holding(lastApplied.get());
    return Fields.setBy(last)
        .minus(Fields.changed(last, stored))
        .minus(Fields.removed(last, stored));
  }

  /** A damaged annotation stops no server-side apply. */
  static Optional<JsonNode> readableLastApplied(JsonNode stored) {
    try {
      return ClientSideApply.lastApplied(stored);
    } catch (UnusableException e) {
      return Optional.empty();
    }
  }

  /**
   * After an apply, kubectl hands its manager the fields of whoever wrote the last-applied
   * annotation, and applies again. Empty if there is no such writer.
   */
  static Optional<Owned> migrated(Owned applied, String applier) {
    Set<String> writers =
        applied.managers().stream()
            .filter(
                manager ->
                    !manager.applies() && manager.ownsAnnotation(ClientSideApply.LAST_APPLIED))
            .map(Manager::name)
            .collect(Collectors.toSet());
    if (writers.isEmpty()) {
      return Optional.empty();
    }
    Predicate<Manager> replaced =
        manager ->
            !manager.applies()
                && manager.subresource().isEmpty()
                && writers.contains(manager.name());
    // What they wrote through another version of the API is left without an owner.
    String version = applied.object().value().path("apiVersion").asText();
    FieldSet gained =
        applied.fieldsOf(
            replaced.and(manager -> List.of(version, "").contains(manager.apiVersion())));
    return Optional.of(applied.takenOver(applier, replaced, gained));
  }
}
