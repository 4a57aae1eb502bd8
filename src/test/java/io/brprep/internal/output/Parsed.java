package io.brprep.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Resources;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** Reads each format as its consumers do, and fails if it is not valid. */
final class Parsed {
  private static final JsonMapper JSON = new JsonMapper();
  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);

  /** The published schema is open to keys that come later. Today's output must have none. */
  static final Schema REPORT =
      SCHEMAS.getSchema(
          closed(read(() -> JSON.readTree(Path.of("docs/report.schema.json").toFile()))));

  static final Schema SARIF =
      SCHEMAS.getSchema(
          read(
              () ->
                  JSON.readTree(
                      Resources.toByteArray(
                          Resources.getResource("schema/sarif-schema-2.1.0.json")))));

  private static final Parser MARKDOWN =
      Parser.builder()
          .extensions(List.of(TablesExtension.create(), AutolinkExtension.create()))
          .build();

  private Parsed() {}

  static JsonNode json(String text) {
    return valid(REPORT, text);
  }

  /** The log's one run. */
  static JsonNode sarif(String text) {
    JsonNode runs = valid(SARIF, text).get("runs");
    assertThat(runs).hasSize(1);
    return runs.get(0);
  }

  static Element junit(String text) {
    return read(() ->
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(text))))
        .getDocumentElement();
  }

  static List<Element> below(Element parent, String tag) {
    NodeList found = parent.getElementsByTagName(tag);
    return IntStream.range(0, found.getLength()).mapToObj(i -> (Element) found.item(i)).toList();
  }

  /** Every node of the document, in order. */
  static List<Node> markdown(String text) {
    return descend(MARKDOWN.parse(text)).toList();
  }

  private static Stream<Node> descend(Node node) {
    return Stream.concat(
        Stream.of(node),
        Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext)
            .flatMap(Parsed::descend));
  }

  private static JsonNode valid(Schema schema, String text) {
    JsonNode tree = read(() -> JSON.readTree(text));
    assertThat(schema.validate(tree)).isEmpty();
    return tree;
  }

  private static JsonNode closed(JsonNode schema) {
    schema.forEach(Parsed::closed);
    if (schema.has("properties")) {
      ((ObjectNode) schema).put("additionalProperties", false);
    }
    return schema;
  }

  private static <T> T read(Callable<T> reading) {
    try {
      return reading.call();
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
