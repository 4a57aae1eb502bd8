package io.brprep.internal.kubernetes.schema.cel;

import io.brprep.internal.kubernetes.schema.Schema;
import java.util.Optional;
import java.util.Set;

/** How a rule spells a field whose name is no CEL identifier. */
final class CelNames {
  private static final Set<String> RESERVED =
      Set.of(
          "as",
          "break",
          "const",
          "continue",
          "else",
          "false",
          "for",
          "function",
          "if",
          "import",
          "in",
          "let",
          "loop",
          "namespace",
          "null",
          "package",
          "return",
          "true",
          "var",
          "void",
          "while");

  private CelNames() {}

  static String escape(String field) {
    return RESERVED.contains(field)
        ? "__" + field + "__"
        : field
            .replace("__", "__underscores__")
            .replace(".", "__dot__")
            .replace("-", "__dash__")
            .replace("/", "__slash__");
  }

  /** The declared field that a rule selects by this name, escaped or not. */
  static Optional<String> field(Schema object, String selected) {
    return object.fields().containsKey(selected)
        ? Optional.of(selected)
        : object.fields().keySet().stream()
            .filter(field -> escape(field).equals(selected))
            .findFirst();
  }
}
