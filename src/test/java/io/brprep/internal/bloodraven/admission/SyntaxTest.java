package io.brprep.internal.bloodraven.admission;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import io.brprep.internal.kubernetes.schema.Keyword;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SyntaxTest {
  private static final List<String> PIECES =
      List.of(
          "a",
          "Z",
          "0",
          "65",
          "-",
          "_",
          ".",
          "..",
          "/",
          ":",
          "[",
          "]",
          "@",
          "e",
          "Gi",
          " ",
          "\n",
          "\r",
          "\u000b",
          "\u0085",
          "\u2028",
          "é",
          "😀",
          "http://",
          "2026-03-01T02:00:00");

  /** Short texts go to the JDK's engine, which must not differ from the server's. */
  @Test
  void theFastEngineAgreesWithRe2() {
    for (Keyword.Matches syntax : Syntax.BY_NAME.values()) {
      var re2 = com.google.re2j.Pattern.compile(syntax.regex());
      var random = new Random(1);
      for (int i = 0; i < 10_000; i++) {
        String text =
            random
                .ints(random.nextInt(6), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(joining());

        assertThat(syntax.test().test(text))
            .as("%s on %s", syntax.regex(), text)
            .isEqualTo(re2.matcher(text).find());
      }
    }
  }

  @Test
  void aLongTextNeedsNoDeepStack() {
    assertThat(Syntax.named("subPath").fault(TextNode.valueOf("a/".repeat(100_000)))).isEmpty();
  }
}
