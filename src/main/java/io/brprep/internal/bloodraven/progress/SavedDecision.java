package io.brprep.internal.bloodraven.progress;

import io.brprep.internal.document.Cursor;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a saved report said of a change, which a close-out repeats.
 *
 * @param images the old and the new one, if they differ
 */
public record SavedDecision(
    Optional<String> changeClass, List<Field> fields, List<String> images, Optional<Gate> gate) {

  /** A changed field. */
  public record Field(String name, String changeClass, String reason) {}

  /** The gate as it was decided. */
  public record Gate(boolean open, String changeDigest, List<Condition> conditions) {}

  /** A condition of the gate. */
  public record Condition(String id, String state, String detail) {}

  /** The gate of a wave is decided for all of its groups together. */
  static SavedDecision of(Cursor group, Cursor report) {
    return new SavedDecision(
        group.get("change.class").text(),
        group.get("change.fields").items().stream()
            .map(
                field ->
                    new Field(
                        field.field("field").textOrEmpty(),
                        field.field("class").textOrEmpty(),
                        field.field("reason").textOrEmpty()))
            .toList(),
        Stream.of("plan.image.from", "plan.image.to")
            .flatMap(path -> group.get(path).text().stream())
            .toList(),
        group
            .field("gate")
            .present()
            .or(() -> report.get("fleet.gate").present())
            .map(SavedDecision::gate));
  }

  /** The ids of what kept the gate closed; none if it was open, or there was none. */
  public List<String> closedBy() {
    if (gate.isEmpty() || gate.get().open()) {
      return List.of();
    }
    List<String> unmet =
        gate.get().conditions().stream()
            .filter(condition -> !condition.state().equals("met"))
            .map(Condition::id)
            .toList();
    return unmet.isEmpty() ? List.of("gate") : unmet;
  }

  private static Gate gate(Cursor gate) {
    return new Gate(
        gate.field("open").isTrue(),
        gate.field("changeDigest").textOrEmpty(),
        gate.field("conditions").items().stream()
            .map(
                condition ->
                    new Condition(
                        condition.field("id").textOrEmpty(),
                        condition.field("state").textOrEmpty(),
                        condition.field("detail").textOrEmpty()))
            .toList());
  }
}
