package io.brprep.internal.bloodraven.change;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.release.Generation;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what somebody changed in the stored group by hand, and a file now takes back. */
public final class HandEdits {
  private HandEdits() {}

  /**
   * The edits by which the proposal takes back what was done to the stored group by hand: those
   * where the file says what it said last time, and those that replace a list and so drop an item
   * that was never the file's.
   */
  public static List<Edit> undone(
      Generation generation, JsonNode lastApplied, JsonNode stored, JsonNode proposal) {
    Map<List<String>, Edit> meant =
        SpecDiff.between(generation, lastApplied, proposal).stream()
            .collect(Collectors.toMap(Edit::subject, edit -> edit, (first, twin) -> first));
    return SpecDiff.between(generation, stored, proposal).stream()
        .filter(
            edit -> {
              Edit inFile = meant.get(edit.subject());
              return inFile == null || dropsForeignItem(edit, inFile.before());
            })
        .toList();
  }

  /** Sites pair by name, so an edit to their list is only one of order. */
  private static boolean dropsForeignItem(Edit edit, JsonNode lastApplied) {
    if (!edit.before().isArray() || edit.path().equals(Group.SITES)) {
      return false;
    }
    Set<JsonNode> files =
        Stream.concat(lastApplied.valueStream(), edit.after().valueStream())
            .map(HandEdits::identity)
            .collect(toSet());
    return !edit.before().valueStream().map(HandEdits::identity).allMatch(files::contains);
  }

  /** The server adds defaults to a container, which do not make it another one. */
  private static JsonNode identity(JsonNode item) {
    return item.has("name") ? item.get("name") : item;
  }
}
