package io.brprep.internal.bloodraven.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.brprep.internal.bloodraven.admission.Bundled;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import io.brprep.internal.document.SyntaxException;
import io.brprep.internal.document.edit.Draft;
import io.brprep.internal.document.edit.Layout;
import io.brprep.internal.document.edit.Rewriter;
import io.brprep.internal.document.edit.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.YAMLException;

/** Rewrites the groups of operator 1.6 in a text for 1.8, and leaves all else as it is. */
public final class Converter {
  private static final String OLD_VERSION = GroupKind.API_GROUP + "/v1alpha1";
  private static final String NEW_VERSION = GroupKind.API_GROUP + "/v1beta1";
  private static final Pattern SEPARATOR = Pattern.compile("(?md)^---.*\n?");
  private static final String NOT_EDITABLE =
      "this YAML cannot be edited in place, perhaps for a key written with ? or &; simplify it, or"
          + " convert its JSON";

  /** The new text, and every group in it. */
  public record Result(String text, List<ConvertedGroup> groups) {}

  private final List<ConvertedGroup> groups = new ArrayList<>();

  private Converter() {}

  /**
   * Converts a text that {@link Documents} has read without a fault.
   *
   * @throws UnusableException if the new text would not mean what it should
   */
  public static Result convert(String text) {
    var converter = new Converter();
    var converted = new StringBuilder();
    int start = 0;
    for (Matcher separator = SEPARATOR.matcher(text); separator.find(); start = separator.end()) {
      converted.append(converter.part(text.substring(start, separator.start())));
      converted.append(separator.group());
    }
    converted.append(converter.part(text.substring(start)));
    return new Result(converted.toString(), converter.groups);
  }

  /** The text between two separators. */
  private String part(String written) {
    String text = written.replace("\r\n", "\n");
    List<JsonNode> before = trees(text);
    List<JsonNode> after = new ArrayList<>();
    for (JsonNode tree : before) {
      Draft draft = Draft.of(tree);
      groups.addAll(convertGroups(draft, "", ""));
      after.add(draft.tree());
    }
    if (after.equals(before)) {
      return written;
    }
    try {
      String result = rewritten(Layout.of(text), before);
      // What is judged must be what is printed, so the text is read back.
      if (!trees(result).equals(after)) {
        throw new UnusableException(NOT_EDITABLE);
      }
      return written.contains("\r\n") ? result.replace("\n", "\r\n") : result;
    } catch (SyntaxException | YAMLException e) {
      throw new UnusableException(NOT_EDITABLE, e);
    }
  }

  private static List<JsonNode> trees(String text) {
    return Documents.parse(text).stream().map(Document::root).toList();
  }

  /** The same conversion, of drafts that know their place in the text. */
  private static String rewritten(Layout layout, List<JsonNode> trees) {
    var result = new StringBuilder();
    int copied = 0;
    for (int i = 0; i < trees.size(); i++) {
      Span root = layout.roots().get(i);
      Draft draft = Draft.of(trees.get(i), root);
      convertGroups(draft, "", "");
      result
          .append(layout.text(), copied, root.start())
          .append(Rewriter.write(draft, root, layout));
      copied = root.end();
    }
    return result.append(layout.text().substring(copied)).toString();
  }

  /** Converts a group, or those of a list. An item of a typed list may leave its type to that. */
  private static List<ConvertedGroup> convertGroups(
      Draft object, String listVersion, String itemKind) {
    Cursor written = object.original();
    String apiVersion = written.field("apiVersion").text().orElse(listVersion);
    String kind = written.field("kind").text().orElse(itemKind);
    List<ConvertedGroup> found = new ArrayList<>();
    if (kind.endsWith("List")) {
      for (Draft item : object.field("items").items()) {
        found.addAll(convertGroups(item, apiVersion, kind.replaceFirst("List$", "")));
      }
      if (found.stream().anyMatch(ConvertedGroup::rewritten)) {
        renewVersion(object);
      }
    } else if (kind.equals(GroupKind.KIND) && apiVersion.startsWith(GroupKind.API_GROUP + "/")) {
      found.add(group(object, apiVersion));
    }
    return found;
  }

  private static ConvertedGroup group(Draft group, String apiVersion) {
    boolean old =
        apiVersion.equals(OLD_VERSION) && Bundled.generationOf(group.original()) == Generation.V1_6;
    List<Decision> decisions = new ArrayList<>();
    if (old) {
      renewVersion(group);
      new MetadataConversion(group, decisions).run();
      new SpecConversion(group.field("spec"), decisions).run();
    }
    ObjectNode typed = (ObjectNode) group.tree();
    typed.put("apiVersion", old ? NEW_VERSION : apiVersion).put("kind", GroupKind.KIND);
    return new ConvertedGroup(typed, old, decisions);
  }

  private static void renewVersion(Draft object) {
    object.map(
        "apiVersion",
        version ->
            OLD_VERSION.equals(version.textValue()) ? TextNode.valueOf(NEW_VERSION) : version);
  }
}
