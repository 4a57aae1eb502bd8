package io.brprep.internal.output;

import java.util.List;

/** A page whose lists and tables stop at a number of rows, and say how many they leave out. */
record BoundedPage(Markdown page, int limit) {
  void table(List<String> head, List<List<String>> rows) {
    if (!rows.isEmpty()) {
      page.table(head, first(rows));
      sayLeftOut(rows.size());
    }
  }

  void bullets(List<String> items) {
    page.bullets(first(items));
    sayLeftOut(items.size());
  }

  /** A heading and its list, or nothing if the list is empty. */
  void section(String title, List<String> items) {
    if (!items.isEmpty()) {
      page.heading(2, title);
      bullets(items);
    }
  }

  <T> List<T> first(List<T> all) {
    return all.subList(0, Math.min(limit, all.size()));
  }

  void sayLeftOut(int size) {
    if (size > limit) {
      page.paragraph(
          "**%s more left out** to fit a comment; `-o wide` and `-o json` have them all."
              .formatted(size - limit));
    }
  }
}
