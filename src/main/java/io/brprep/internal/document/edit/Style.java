package io.brprep.internal.document.edit;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.brprep.internal.document.Documents;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How new text is written at one place, so that it looks like its neighbours.
 *
 * @param step one level of indentation
 * @param space what follows a colon or a comma: nothing in compact JSON
 * @param indent what stands before each key here
 */
record Style(boolean json, String step, String space, Form form, String indent) {
  private static final Pattern FIRST_INDENT = Pattern.compile("\n( +|\t+)[^\\s#-]");
  private static final Pattern COMPACT = Pattern.compile("\\s*\\{\\s*\"[^\"]*\":\\S");
  private static final Pattern WORD = Pattern.compile("\\w([\\w./:@-]*\\w)?");
  private static final Pattern DATE_OR_CLOCK = Pattern.compile("\\d+[-:].*");
  private static final Pattern RAW_ONLY_IN_JSON =
      Pattern.compile("[\\x7f-\\x9f\\u2028\\u2029\\ufeff\\ufffe\\uffff]");

  /** The ways to write the entries of an object. */
  enum Form {
    BLOCK,
    BRACES_ON_ONE_LINE,
    BRACES_ON_MANY_LINES
  }

  static Style of(Layout layout) {
    Matcher indent = FIRST_INDENT.matcher(layout.text());
    return new Style(
        layout.json(),
        indent.find() ? indent.group(1) : "  ",
        layout.json() && COMPACT.matcher(layout.text()).lookingAt() ? "" : " ",
        Form.BLOCK,
        "");
  }

  Style with(Form newForm, String newIndent) {
    return new Style(json, step, space, newForm, newIndent);
  }

  Style deeper() {
    return with(form, indent + step);
  }

  boolean isFlow() {
    return form != Form.BLOCK;
  }

  String newLine() {
    return "\n" + indent;
  }

  /** What parts an entry from the one before it, a comma aside. */
  String separator() {
    return form == Form.BRACES_ON_ONE_LINE ? space : newLine();
  }

  /** A key, in the quotes of the one that it replaces. */
  String key(String name, String replaced) {
    return scalar(TextNode.valueOf(name), replaced);
  }

  /** A single value or an empty object, in the quotes of the one that it replaces. */
  String scalar(JsonNode value, String replaced) {
    if (!value.isTextual()) {
      return value.isObject() ? "{}" : value.asText();
    }
    String text = value.textValue();
    String quoted = '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    if (json) {
      return quoted;
    }
    if (WORD.matcher(text).matches() && !replaced.endsWith("\"")) {
      if (replaced.endsWith("'")) {
        return "'" + text + "'";
      }
      if (readsAsText(text)) {
        return text;
      }
    }
    return RAW_ONLY_IN_JSON
        .matcher(quoted)
        .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
  }

  /** Without quotes, {@code no} is false, and other YAML readers than kubectl's know dates. */
  private boolean readsAsText(String word) {
    return !(isFlow() && word.contains(":"))
        && !DATE_OR_CLOCK.matcher(word).matches()
        && Documents.parse("[" + word + "]").get(0).root().path(0).isTextual();
  }
}
