package io.brprep.internal.document.edit;

import java.util.List;

/** Joins the entries of one object with the commas, line breaks and comments that they need. */
final class Entries {
  private final Style style;
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder pendingComments = new StringBuilder();
  private boolean empty = true;

  Entries(Style style) {
    this.style = style;
  }

  Style style() {
    return style;
  }

  /** Adds an entry that is new here, below its comments. */
  void add(List<String> comments, String entry) {
    addWritten(comments, "", entry);
  }

  /**
   * Adds an entry where it was.
   *
   * @param lead the space and comments that stood before it
   */
  void addWritten(List<String> comments, String lead, String entry) {
    if (!empty && style.isFlow()) {
      text.append(',');
    }
    String before = lead.isEmpty() ? style.separator() : lead;
    if (comments.isEmpty()) {
      boolean afterBrace = empty && style.form() == Style.Form.BRACES_ON_ONE_LINE;
      append(afterBrace && before.isBlank() ? "" : before);
    } else {
      skip(before, comments);
      append("");
    }
    text.append(entry);
    empty = false;
  }

  /** Keeps the comments of an entry that is left out. */
  void skip(String lead, List<String> comments) {
    if (!lead.isBlank()) {
      pendingComments.append(onOwnLineIfNeeded(lead).stripTrailing());
    }
    comments.forEach(comment -> pendingComments.append(style.newLine()).append(comment));
  }

  /** All the entries. In block style the first begins at once: its line is indented already. */
  String followedBy(String closing) {
    if (style.isFlow()) {
      append(closing);
      return text.toString();
    }
    return text.append(pendingComments).toString().stripLeading();
  }

  private void append(String next) {
    String placed = onOwnLineIfNeeded(next);
    text.append(pendingComments).append(placed);
    pendingComments.setLength(0);
  }

  /** Nothing can follow a comment on its line. */
  private String onOwnLineIfNeeded(String next) {
    return pendingComments.isEmpty() || next.startsWith("\n")
        ? next
        : style.newLine() + next.stripLeading();
  }
}
