package io.brprep.internal.bloodraven.change;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.group.Setting;
import io.brprep.internal.core.FieldPath;
import java.util.List;

/**
 * One value that differs between two specs.
 *
 * @param path in the proposal, or in the stored group if its list item is gone
 * @param block the outermost object around it that only one side has, else the path
 * @param item the name of the site, profile or schedule that it is in, or empty
 * @param declared whether brprep's field table has the field
 */
public record Edit(
    FieldPath path,
    FieldPath block,
    String item,
    boolean declared,
    JsonNode before,
    JsonNode after) {
  boolean isAddition() {
    return before.isMissingNode();
  }

  boolean isRemoval() {
    return after.isMissingNode();
  }

  /** Whether a list or a map takes the place of another kind of value, or the reverse. */
  boolean changesShape() {
    return !isAddition()
        && !isRemoval()
        && (before.isArray() != after.isArray() || before.isObject() != after.isObject());
  }

  /** What is edited, in a form that survives the reordering of a list. */
  List<String> subject() {
    return List.of(Setting.normalize(path.shape()), item);
  }
}
