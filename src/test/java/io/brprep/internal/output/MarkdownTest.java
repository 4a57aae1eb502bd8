package io.brprep.internal.output;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.commonmark.node.Code;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownTest {
  private static final List<String> PIECES =
      List.of(
          "a",
          "0",
          "1.",
          "2)",
          " ",
          "    ",
          "\n",
          "\\",
          "`",
          "```",
          "~~~",
          "*",
          "_",
          "__",
          "[",
          "]",
          "[0]",
          "(",
          ")",
          "!",
          "<",
          ">",
          "<b>",
          "|",
          "&",
          "&amp;",
          "#",
          "-",
          "---",
          "+",
          "=",
          ":",
          "@",
          "$",
          "é",
          ".",
          "/",
          "http://",
          "www.",
          "example.com");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mysql:9.7.2",
        "max_connections",
        "drain-rehearsal",
        "spec.sites[1].lbIP",
        "9.7 -> 9.8",
        "2026-12-01T09:00:00Z",
        "203.0.113.21 moves"
      })
  void leavesOrdinaryNamesAsTheyAre(String name) {
    assertThat(Markdown.text(name)).isEqualTo(name);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@ops",
        "#12",
        "GH-12",
        ":smile:",
        "s3://ops/etcd",
        "www.example.com",
        "mysql@sha256:ab"
      })
  void putsWhatAHostWouldLinkInACodeSpan(String word) {
    assertThat(Markdown.text("see " + word)).isEqualTo("see `" + word + "`");
  }

  @Test
  void anyTextReadsBackAsItselfWhereverItStands() {
    for (int seed = 0; seed < 3000; seed++) {
      var random = new Random(seed);
      String text =
          random
              .ints(1 + random.nextInt(8), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(joining());
      if (!text.isBlank()) {
        assertReadsBack(seed, text, Markdown::text);
        assertReadsBack(seed, text, Markdown::code);
      }
    }
  }

  private static void assertReadsBack(int seed, String text, UnaryOperator<String> escape) {
    String shown = Printable.of(text).strip();
    List<Node> nodes = Parsed.markdown(everywhere(escape.apply(text)));

    assertThat(structure(nodes))
        .as("seed %d: %s", seed, shown)
        .isEqualTo(structure(Parsed.markdown(everywhere("x"))));
    assertThat(nodes.stream().map(MarkdownTest::literal).collect(joining()))
        .as("seed %d", seed)
        .isEqualTo(shown.repeat(8));
  }

  private static String everywhere(String markup) {
    var page = new Markdown();
    page.heading(1, markup);
    page.paragraph(markup);
    page.bullets(List.of(markup));
    page.quote(List.of(markup));
    page.table(List.of(markup, markup), List.of(List.of(markup, markup)));
    return page.toString();
  }

  private static List<String> structure(List<Node> nodes) {
    return nodes.stream()
        .filter(node -> !(node instanceof Text || node instanceof Code))
        .map(node -> node.getClass().getSimpleName())
        .toList();
  }

  private static String literal(Node node) {
    if (node instanceof Text text) {
      return text.getLiteral();
    }
    return node instanceof Code code ? code.getLiteral() : "";
  }
}
