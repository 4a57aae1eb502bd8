package io.brprep.internal.kubernetes.schema.cel;

import static io.brprep.internal.kubernetes.schema.cel.CelOverload.INT;
import static io.brprep.internal.kubernetes.schema.cel.CelOverload.TEXT;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import java.util.ArrayList;
import java.util.List;

/** Kubernetes' CEL library for regular expressions. */
final class RegexFunctions {
  private static final CelType TEXTS = ListType.create(TEXT.type());

  private RegexFunctions() {}

  static List<CelOverload> overloads() {
    return List.of(
        CelOverload.member(
            "find",
            TEXT,
            TEXT,
            TEXT.type(),
            (text, regex) -> String.join("", findAll(text, regex, 1))),
        CelOverload.member("findAll", TEXT, TEXT, TEXTS, (text, regex) -> findAll(text, regex, -1)),
        CelOverload.of(
            "findAll",
            true,
            List.of(TEXT, TEXT, INT),
            TEXTS,
            args -> findAll((String) args[0], (String) args[1], (Long) args[2])));
  }

  /** A negative limit is none. Go passes over an empty match that abuts the one before it. */
  private static List<String> findAll(String text, String regex, long limit) {
    List<String> found = new ArrayList<>();
    Matcher match = Pattern.compile(regex).matcher(text);
    for (int end = -1; found.size() != limit && match.find(); end = match.end()) {
      if (match.end() != end) {
        found.add(match.group());
      }
    }
    return found;
  }
}
