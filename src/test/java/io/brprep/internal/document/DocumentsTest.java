package io.brprep.internal.document;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brprep.internal.core.FieldPath;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.scanner.ScannerImpl;

/** In the tables, ⏎ is a line feed and → a tab. The expected values are those of kubectl 1.34. */
class DocumentsTest {
  @Test
  void otherUsersOfSnakeYamlInTheSameProcessKeepTheirEscapes() {
    assertThat(read("a: \"\\'\"")).containsExactly("{\"a\":\"'\"}");
    assertThat(ScannerImpl.ESCAPE_REPLACEMENTS).doesNotContainKey('\'');
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          [y, Yes, ON, n, no, Off, oN, 'on']       ; [true,true,true,false,false,false,"oN","on"]
          [~, Null, nULL, '']                      ; [null,null,"nULL",""]
          [012, 08, 0o17, 0x1F, -0b11, 1_000, +1]  ; [10,8,15,31,-3,1000,1]
          [9.7, 9.10, 8.0, 1e3, .5, 5., -0.0]      ; [9.7,9.1,8,1000,0.5,5,0]
          [9223372036854775807, 1.5e400]           ; [9223372036854775807,"1.5e400"]
          [1:30, 2026-03-01, 9.7.1, 0x, _1, 1e, =] ; ["1:30","2026-03-01","9.7.1","0x","_1","1e","="]
          [!!str 12, !!int "12", !!binary aGk=]    ; ["12",12,"hi"]
          [!own 12, ! 12]                          ; ["12","12"]
          {yes: a, 0x10: b, 1.5: c}                ; {"true":"a","16":"b","1.5":"c"}
          a: mysql:9.7 # pinned⏎b: c#d             ; {"a":"mysql:9.7","b":"c#d"}
          a: 1⏎a: 2                                ; {"a":2}
          a: |⏎  text                              ; {"a":"text\\n"}
          a: |-⏎  ---⏎  b→c                        ; {"a":"---\\nb\\tc"}
          a:→1→# note⏎b: x→y                       ; {"a":1,"b":"x\\ty"}
          😀: "\\u00e9 😀"                          ; {"😀":"é 😀"}
          a: "it\\'s\\→"                           ; {"a":"it's\\t"}
          ["\\'a \\' \\\\'\\'", 'b\\', c"\\', "\\'"]  ; ["'a ' \\\\''","b\\\\","c\\"\\\\'","'"]
          a: 1 # "⏎b: |⏎  "\\'⏎c: 'd\\'            ; {"a":1,"b":"\\"\\\\'\\n","c":"d\\\\"}
          a: 1⏎ →⏎ →# note⏎b: [⏎→ 2]               ; {"a":1,"b":[2]}
          a: 1⏎...⏎b: ] is never read              ; {"a":1}
          {"a": 3.0, "b": 1e3}                     ; {"a":3,"b":1000}
          {⏎→"a": 1⏎}                              ; {"a":1}
          """)
  void readsScalarsAsYaml11(String text, String json) {
    assertThat(read(text)).containsExactly(json);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          [&a {k: 1}, *a]                              ; {"k":1}
          [&a 1, &a 2, *a]                             ; 2
          [&a key, {*a : 1}]                           ; {"key":1}
          [&a {k: 1, l: 1}, {<<: *a, l: 2}]            ; {"k":1,"l":2}
          [&a {k: 1}, {k: 2, <<: *a}]                  ; {"k":1}
          [&a {k: 1}, &b {k: 2, l: 2}, {<<: [*a, *b]}] ; {"k":1,"l":2}
          [&a {k: 1}, {'<<': *a}]                      ; {"<<":{"k":1}}
          """)
  void resolvesAliasesAndMergeKeys(String text, String lastItem) {
    List<Cursor> items = Documents.parse(text).get(0).cursor().items();

    assertThat(items.get(items.size() - 1).node()).hasToString(lastItem);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a: 1⏎---⏎a: 2",
        "# top⏎---⏎a: 1⏎--- # next⏎---⏎# empty⏎---⏎null⏎---→⏎a: 2⏎---⏎",
        "a: 1⏎...⏎---⏎a: 2",
        "a: 1\r\n---\r\na: 2\r\n",
        "a: 1⏎---⏎\uFEFFa: 2",
        "{\"a\": 1}{\"a\": 2}",
        "{\"a\": 1}⏎---⏎a: 2",
        "{a: 1}⏎---⏎{\"a\": 2}"
      })
  void partsDocuments(String text) {
    assertThat(read(text)).containsExactly("{\"a\":1}", "{\"a\":2}");
  }

  @Test
  void aCarriageReturnIsNotPartOfAText() {
    assertThat(read("a: |\r\n  b\r\n  c\r\n")).containsExactly("{\"a\":\"b\\nc\\n\"}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aByteOrderMarkNamesTheEncoding(Charset charset) {
    assertThat(Documents.decode("\uFEFFa: é".getBytes(charset))).isEqualTo("a: é");
  }

  @Test
  void aStrayByteIsReplaced() {
    assertThat(Documents.decode("# café".getBytes(ISO_8859_1))).isEqualTo("# caf\uFFFD");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          a:⏎→b: 1                 ; line 2: not YAML: a tab cannot indent
          a: 1⏎→b: 1               ; line 2: not YAML: a tab cannot indent
          a: "1"⏎ →⏎b: 1           ; line 2: not YAML: a tab cannot indent
          a: "b⏎c: d⏎e: f          ; line 1: not YAML: a quote is not closed (column 4)
          a: 1⏎b⏎⏎c: 2             ; line 2: not YAML: a key lacks its ':'
          a: 1⏎---⏎b: c: d         ; line 3: not YAML: mapping values
          a: 1⏎--- {}              ; line 2: kubectl allows only a comment after ---
          %YAML 1.1⏎---⏎a: 1       ; line 1: kubectl cannot read a directive
          a: *b                    ; line 1: an alias has no finished anchor
          a: &a [*a]               ; line 1: an alias has no finished anchor
          a: &a 1⏎---⏎b: *a        ; line 3: an alias has no finished anchor
          a:⏎  <<: 1               ; line 2: << takes a map
          a: {{ .Values.a }}       ; line 1: a key must be text
          a: .inf                  ; line 1: JSON cannot hold this number
          a: !!int b               ; line 1: the value is no !!int
          a: "\\UFFFFFFFF"         ; line 1: not YAML
          a: 1⏎b: \0c              ; line 2: not YAML: control character U+0000
          {"a":⏎[1,                ; line 2: the JSON ends in the middle of a value
          {"a": 1}⏎}               ; line 2: not JSON
          """)
  void namesTheLineAndTheCause(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(SyntaxException.class)
        .hasMessageStartingWith(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "z: 0⏎---⏎list:⏎- 0⏎- k: 0⏎  name:⏎    a",
        "z: 0\r\n---\r\nlist:\r\n- 0\r\n- k: 0\r\n  name: a",
        "{}⏎⏎{\"list\": [⏎0,⏎{\"k\": 0,⏎\"name\":⏎\"a\"}]}"
      })
  void aFieldStandsOnTheLineOfItsKeyAndAnAbsentOneOnItsParents(String text) {
    Lines lines = Documents.parse(text.replace('⏎', '\n')).get(1).lines();
    FieldPath item = FieldPath.of("list").item(1);

    assertThat(lines.lineOf(FieldPath.of("list"))).hasValue(3);
    assertThat(lines.lineOf(item.field("name"))).hasValue(6);
    assertThat(lines.lineOf(item.field("absent").field("too"))).hasValue(5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          {}⏎---⏎list:⏎- 0⏎-   name: a          ; 5 ; 5
          {}⏎---⏎list: [é, {k: 0, name: a}]     ; 3 ; 18
          {} {"list": [0, {"name": 1}]}         ; 1 ; 18
          {} {"list": [0,⏎ {"name": 1}]}        ; 2 ; 3
          """)
  void aFieldStandsInTheColumnOfItsKey(String text, int line, int column) {
    Lines lines = Documents.parse(lines(text)).get(1).lines();

    assertThat(lines.positionOf(FieldPath.of("list").item(1).field("name")))
        .hasValue(new Position(line, column));
  }

  /** Whatever is typed around a password, the result is a tree or a message without it. */
  @ParameterizedTest
  @ValueSource(strings = {"a:\n  password: %s\n", "{\"a\": {\"password\": %s}}"})
  void anErrorQuotesNoValue(String form) {
    List<String> pieces =
        List.of(
            "*",
            "&",
            "!",
            "!!int ",
            "!!binary ",
            "\"",
            "'",
            "\\",
            "\\u",
            "|",
            ">",
            "[",
            "{",
            "}",
            "]",
            ",",
            ": ",
            "- ",
            "%",
            "@",
            "<",
            "#",
            "\n",
            "\t",
            " ",
            "0",
            "-",
            "QZQZ",
            "QZQZ",
            "QZQZ");
    int errors = 0;
    for (int seed = 0; seed < 5000; seed++) {
      String value =
          new Random(seed * 7919L)
              .ints(1 + seed % 5, 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(joining());
      try {
        Documents.parse(form.formatted(value));
      } catch (SyntaxException e) {
        errors++;
        assertThat(e.getMessage()).as(value).startsWith("line ").doesNotContain("Q", "Z");
      }
    }
    assertThat(errors).isGreaterThan(1000);
  }

  @Test
  void whatStandsAboveAPastedManifestIsNamed() {
    assertThatThrownBy(() -> read("// prod⏎{⏎\"a\": 1}")).hasMessageContaining("no comments");
    assertThatThrownBy(() -> read("```yaml⏎a: 1⏎```")).hasMessageContaining("Markdown");
  }

  @Test
  void aMergedFieldStandsWhereItWasWritten() {
    Lines lines = Documents.parse("a: &a\n  k: 1\nb:\n  <<: *a\n").get(0).lines();

    assertThat(lines.lineOf(FieldPath.of("b", "k"))).hasValue(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"a\": %s}", "a: %s"})
  void nestingIsBounded(String form) {
    assertThat(read(form.formatted(nested(255, "")))).hasSize(1);
    assertThatThrownBy(() -> read(form.formatted(nested(256, ""))))
        .hasMessageContaining("256 levels");
    assertThatThrownBy(() -> read(form.formatted("[".repeat(100_000))))
        .hasMessageContaining("256 levels");
  }

  @Test
  void nestingThroughAnAliasIsBounded() {
    assertThatThrownBy(() -> read("a: &a " + nested(200, "") + "⏎b: " + nested(200, "*a")))
        .hasMessage("line 2: nesting is deeper than 256 levels");
  }

  @Test
  void aliasesAreBounded() {
    String thousand = "a: &a [" + "0,".repeat(999) + "]⏎";

    assertThat(Documents.parse(lines(thousand + "b: [" + "*a,".repeat(1000) + "]"))).hasSize(1);
    assertThatThrownBy(() -> read(thousand + "b: [" + "*a,".repeat(1001) + "]"))
        .hasMessage("line 2: aliases expand past a million nodes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"&a %s", "&a {? %s : 0}", "[&b %s, &a [*b]]"})
  void aliasesAreBoundedInBytesToo(String form) {
    String anchored = "a: " + form.formatted("é".repeat(1 << 16)) + "⏎";

    assertThat(Documents.parse(lines(anchored + "b: [" + "*a,".repeat(1000) + "]"))).hasSize(1);
    assertThatThrownBy(() -> read(anchored + "b: [" + "*a,".repeat(1025) + "]"))
        .hasMessage("line 2: aliases expand past 128 MiB");
  }

  @Test
  void aLongLineIsNoProblem() {
    String text = "x".repeat(8 << 20);

    assertThat(Documents.parse("a: " + text).get(0).cursor().field("a").is(text)).isTrue();
  }

  private static String nested(int depth, String core) {
    return "[".repeat(depth) + core + "]".repeat(depth);
  }

  private static String lines(String text) {
    return text.replace('⏎', '\n').replace('→', '\t');
  }

  private static List<String> read(String text) {
    return Documents.parse(lines(text)).stream().map(each -> each.root().toString()).toList();
  }
}
