package io.brprep.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Words;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import java.util.List;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** A user's text stays text: as a name, a key, a value, a context and a line of evidence. */
class HostileTextTest {
  static final List<String> TEXTS =
      List.of(
          "x\nverdict: APPLYABLE (0 finding(s))\n# heading\n```\n",
          "\033[2J\001\205\u202e\u2028",
          "]]></system-out><img src=x>&amp;<!--",
          "a|b\\|`c`\\",
          "![a](b) [c](d) https://example.com www.example.com a@example.com",
          "@ops #1 {0} \"]; end %%{init}%% direction TB");

  @TempDir Path folder;

  @ParameterizedTest
  @FieldSource("TEXTS")
  void inTextAndWide(String text) {
    for (OutputFormat format : List.of(OutputFormat.TEXT, OutputFormat.WIDE)) {
      assertThat(outputs(format, text))
          .allSatisfy(
              out -> {
                assertThat(out).contains(Printable.of(text)).doesNotContainPattern("[^\\n -~]");
                assertThat(out.lines().filter(line -> line.startsWith("verdict: "))).hasSize(1);
              });
    }
  }

  @ParameterizedTest
  @FieldSource("TEXTS")
  void inJson(String text) {
    List<JsonNode> reports = outputs(OutputFormat.JSON, text).stream().map(Parsed::json).toList();

    assertThat(reports.get(0).at("/groups/0/plan/activeSiteAfter").asText()).isEqualTo(text);
    assertThat(reports.get(1).at("/cluster/context").asText()).isEqualTo(text);
  }

  @ParameterizedTest
  @FieldSource("TEXTS")
  void inSarif(String text) {
    assertThat(outputs(OutputFormat.SARIF, text))
        .allSatisfy(
            out ->
                assertThat(Parsed.sarif(out).findValuesAsText("text"))
                    .isNotEmpty()
                    .allSatisfy(
                        message ->
                            assertThat(message.replace("{{", "").replace("}}", ""))
                                .doesNotContain("{", "}", "](")
                                .doesNotContainPattern("[^ -~]")));
  }

  @ParameterizedTest
  @FieldSource("TEXTS")
  void inJunit(String text) {
    assertThat(outputs(OutputFormat.JUNIT, text))
        .allSatisfy(
            out ->
                assertThat(Parsed.below(Parsed.junit(out), "system-out"))
                    .singleElement()
                    .satisfies(
                        element ->
                            assertThat(element.getTextContent()).contains(Printable.of(text))));
  }

  @ParameterizedTest
  @FieldSource("TEXTS")
  void inMarkdown(String text) {
    List<String> hostile = outputs(OutputFormat.MARKDOWN, text);
    List<String> tame = outputs(OutputFormat.MARKDOWN, "Tame Text");

    for (int i = 0; i < hostile.size(); i++) {
      List<Node> nodes = Parsed.markdown(hostile.get(i));
      assertThat(hostile.get(i)).doesNotContain("<").doesNotContainPattern("[^\\n -~]");
      assertThat(nodes)
          .doesNotHaveAnyElementsOfTypes(
              HtmlBlock.class, HtmlInline.class, Link.class, Image.class);
      assertThat(all(nodes, Text.class)).noneMatch(plain -> plain.getLiteral().matches(".*[@#].*"));
      assertThat(all(nodes, Heading.class))
          .hasSameSizeAs(all(Parsed.markdown(tame.get(i)), Heading.class));
      assertThat(all(nodes, TableRow.class))
          .hasSameSizeAs(
              hostile.get(i).lines().filter(line -> line.matches("\\| (?!---).*")).toList());
      assertThat(all(nodes, FencedCodeBlock.class))
          .singleElement()
          .satisfies(
              diagram ->
                  assertThat(
                          diagram
                              .getLiteral()
                              .lines()
                              .filter(line -> line.startsWith("    ") && line.contains("[")))
                      .hasSize(6)
                      .allMatch(
                          line ->
                              line.matches(
                                  " +\\w+\\[\"[\\p{Alnum}#;-]+ \\(\\w+\\)\"](:::active)?")));
    }
  }

  private static <T> List<T> all(List<Node> nodes, Class<T> type) {
    return nodes.stream().filter(type::isInstance).map(type::cast).toList();
  }

  /** A change between files, and a live group. */
  private List<String> outputs(OutputFormat format, String text) {
    JsonNode value = TextNode.valueOf(text);
    Sample stored =
        Sample.good(Generation.V1_6)
            .with("metadata.name", value)
            .with("spec.sites.1.name", value)
            .with("spec.dns.hostname", value)
            .with("spec.sites.1.resources.requests.cpu", "'1'");
    Sample proposed =
        stored
            .with("spec.image", value)
            .with("spec.mysqlConf", stored.tree().objectNode().put(text, text));
    Command command = Command.in(folder).withInput(proposed);
    return List.of(
        command
            .run(
                "-",
                "--from",
                command.save("stored.json", stored),
                "--gate",
                "-o",
                Words.id(format))
            .out(),
        format.renderer().toText(Reports.live(text)));
  }
}
