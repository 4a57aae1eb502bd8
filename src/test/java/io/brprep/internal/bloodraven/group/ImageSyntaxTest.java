package io.brprep.internal.bloodraven.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImageSyntaxTest {
  private static final String DIGEST =
      "@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mysql",
        "mysql:9.7.2-Oracle_1",
        "mysql" + DIGEST,
        "localhost:5000/a__b/c--d.e:9.7" + DIGEST,
        "Registry/mysql",
        "[2001:db8::1]:5000/mysql:9.7",
        "a_b/mysql"
      })
  void takes(String reference) {
    assertThat(ImageSyntax.fault(new Image(reference))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ":9.7",
        DIGEST,
        "MySQL:9.7",
        "mysql:",
        "mysql:.9",
        "mysql:9.7 ",
        "mysql:9.7:1",
        "mysql:${TAG}",
        "mysql@sha256:ab12",
        "mysql@md5:0123456789abcdef0123456789abcdef",
        "mysql" + DIGEST + DIGEST,
        "example.com//mysql",
        "example.com/mysql/",
        "example.com:http/mysql",
        "a___b",
        "oci://example.com/mysql"
      })
  void refuses(String reference) {
    assertThat(ImageSyntax.fault(new Image(reference))).isPresent();
  }

  @Test
  void agreesWithTheGrammarAsOneExpression() {
    String label = "([a-zA-Z0-9]|[a-zA-Z0-9][a-zA-Z0-9-]*[a-zA-Z0-9])";
    String part = "[a-z0-9]+(([_.]|__|-+)[a-z0-9]+)*";
    Pattern grammar =
        Pattern.compile(
            "(%s(\\.%s)*(:[0-9]+)?/)?%s(/%s)*(:\\w[\\w.-]*)?(%s)?"
                .formatted(label, label, part, part, DIGEST));
    List<String> pieces = List.of("a", "a", "9", "9", "B", ".", "_", "-", "/", ":", "@", DIGEST);
    for (int seed = 0; seed < 20_000; seed++) {
      var random = new Random(seed);
      var text = new StringBuilder();
      random.ints(1 + random.nextInt(8), 0, pieces.size()).forEach(i -> text.append(pieces.get(i)));

      assertThat(ImageSyntax.fault(new Image(text.toString())).isEmpty())
          .as("seed %d: %s", seed, text)
          .isEqualTo(grammar.matcher(text).matches());
    }
  }
}
