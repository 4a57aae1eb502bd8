package io.brprep.internal.bloodraven.convert;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import io.brprep.internal.document.SyntaxException;
import io.brprep.internal.document.edit.JsonLayout;
import io.brprep.internal.document.edit.Layout;
import io.brprep.internal.document.edit.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Several files as one stream that kubectl reads as it would read each of them. kubectl takes a
 * stream that begins with a brace for JSON, which has no {@code ---}, and any other for YAML, in
 * which it drops all but the first of several JSON values in a row.
 */
public final class ManifestStream {
  private static final String SEPARATOR = "---\n";

  private ManifestStream() {}

  /**
   * Joins texts that {@link Documents} has read without a fault.
   *
   * @throws UnusableException if JSON that stands among YAML would mean something else there
   */
  public static String of(List<String> texts) {
    if (texts.size() <= 1) {
      return String.join("", texts);
    }
    if (texts.stream().allMatch(text -> JsonLayout.read(text).isPresent())) {
      return String.join("", texts.stream().map(ManifestStream::terminated).toList());
    }
    List<String> parts = texts.stream().flatMap(text -> yamlParts(text).stream()).toList();
    String stream = String.join(SEPARATOR, parts);
    return stream.stripLeading().startsWith("{") ? SEPARATOR + stream : stream;
  }

  /** YAML as it is, and each JSON value as a document of its own. */
  private static List<String> yamlParts(String text) {
    Optional<Layout> json = JsonLayout.read(text);
    if (json.isEmpty()) {
      return List.of(terminated(text));
    }
    List<String> parts = new ArrayList<>();
    for (Span value : json.get().roots()) {
      String part = terminated(text.substring(value.start(), value.end()));
      if (!meansTheSameInYaml(part)) {
        throw new UnusableException(
            "some of this JSON would mean something else in a stream of YAML; convert the JSON"
                + " files and the YAML files in separate runs");
      }
      parts.add(part);
    }
    return parts;
  }

  private static boolean meansTheSameInYaml(String json) {
    try {
      return trees(SEPARATOR + json).equals(trees(json));
    } catch (SyntaxException notYaml) {
      return false;
    }
  }

  private static List<JsonNode> trees(String text) {
    return Documents.parse(text).stream().map(Document::root).toList();
  }

  private static String terminated(String text) {
    return text.endsWith("\n") ? text : text + "\n";
  }
}
