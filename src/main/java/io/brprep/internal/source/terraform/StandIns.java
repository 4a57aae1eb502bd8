package io.brprep.internal.source.terraform;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.document.Cursor;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Takes the sensitive values out of a plan's groups before anything else reads them, so that no
 * message can quote one. Equal texts get the same stand-in, which keeps an edit visible.
 */
final class StandIns {
  /**
   * A manifest that is made from one sensitive variable is marked as a whole. These fields stay
   * readable then, since no report can be made without them.
   */
  private static final Pattern STRUCTURE =
      Pattern.compile(
          "metadata\\.(?:name|namespace)|spec\\.sites\\[]\\.(?:name|role)"
              + "|spec\\.(?:updateStrategy|splitBrainPolicy|credentials\\.).*"
              + "|spec\\.(?:tls\\.)?secretName");

  private static final Set<FieldPath> TYPE =
      Set.of(FieldPath.of("apiVersion"), FieldPath.of("kind"));

  private final Map<String, String> byValue = new HashMap<>();

  /** The places of the manifests' values that are marked, or lie in a block that is. */
  static Set<FieldPath> placesIn(List<JsonNode> manifests, Set<FieldPath> marks) {
    Set<FieldPath> places = new LinkedHashSet<>();
    for (JsonNode manifest : manifests) {
      for (Cursor leaf : Trees.leaves(manifest)) {
        FieldPath place = leaf.path();
        boolean inherits = isWithinAny(place, marks) && !STRUCTURE.matcher(place.shape()).matches();
        if ((marks.contains(place) || inherits) && !TYPE.contains(place)) {
          places.add(place);
        }
      }
    }
    return places;
  }

  private static boolean isWithinAny(FieldPath place, Set<FieldPath> blocks) {
    return blocks.contains(place)
        || (place instanceof FieldPath.Field field && isWithinAny(field.parent(), blocks))
        || (place instanceof FieldPath.Item item && isWithinAny(item.parent(), blocks));
  }

  /** Edits the tree. No number or switch could stand for another, so those are left out. */
  void conceal(JsonNode tree, Set<FieldPath> places) {
    for (FieldPath place : places) {
      JsonNode value = Trees.at(tree, place);
      if (!value.isTextual()
          && place instanceof FieldPath.Field field
          && Trees.at(tree, field.parent()) instanceof ObjectNode block) {
        block.remove(field.name());
      } else if (value.isValueNode()) {
        String standIn = "sensitive-" + (byValue.size() + 1);
        Trees.set(
            tree,
            place,
            TextNode.valueOf(byValue.computeIfAbsent(value.asText(), unused -> standIn)));
      }
    }
  }
}
