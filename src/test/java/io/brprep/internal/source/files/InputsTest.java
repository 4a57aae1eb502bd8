package io.brprep.internal.source.files;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.document.Limits;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files and folders as people keep them. */
class InputsTest {
  private static final Sample GOOD = Sample.good(Generation.V1_8);
  private static final String SETTINGS =
      "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n";

  private final Path folder;
  private final Command command;

  InputsTest(@TempDir Path folder) {
    this.folder = folder;
    this.command = Command.in(folder);
  }

  private JsonNode report(String... arguments) {
    return command
        .run(Stream.concat(Stream.of("-o", "json"), Stream.of(arguments)).toList())
        .json();
  }

  private static List<String> sources(JsonNode entries) {
    return entries.valueStream().map(entry -> entry.get("source").asText()).toList();
  }

  @Test
  void aFolderIsReadByPathAndNothingInItIsDropped() throws IOException {
    command.save("repo/b/ledger.yml", GOOD);
    command.save("repo/a/ledger.json", GOOD);
    command.save("repo/a/settings.yaml", SETTINGS);
    command.save("repo/chart/service.yaml", "{{- if .Values.on }}\nkind: Service\n{{- end }}\n");
    command.save("repo/chart/group.yaml", "kind: MysqlFailoverGroup\nspec: {{ .Values.spec }}\n");
    command.save("repo/chart/role.yaml", "{{ include }}\n- resources: [mysqlfailovergroups]\n");
    command.save("repo/deep.json", "[".repeat(300));
    command.save("repo/.git/old.yaml", GOOD);
    command.save("repo/notes.txt", GOOD);
    Files.writeString(folder.resolve("repo/unmarked.json"), GOOD.toString(), UTF_16LE);
    Files.createSymbolicLink(folder.resolve("repo/a/up"), Path.of(".."));
    Files.createSymbolicLink(folder.resolve("repo/gone.yaml"), Path.of("nowhere"));

    JsonNode report = report("repo/");

    assertThat(sources(report.get("groups")))
        .containsExactly("repo/a/ledger.json", "repo/b/ledger.yml");
    assertThat(sources(report.get("outOfScope")))
        .containsExactly("repo/a/settings.yaml", "repo/chart/role.yaml", "repo/chart/service.yaml");
    assertThat(sources(report.get("errors")))
        .containsExactly(
            "repo/chart/group.yaml", "repo/deep.json", "repo/gone.yaml", "repo/unmarked.json");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "old",
        "old/",
        "old/**",
        "repo/old/*",
        "./repo/old",
        "**/old/**",
        "*.yml",
        "**/ledger.yml"
      })
  void anExcludeMatchesAsPeopleWriteIt(String glob) {
    command.save("repo/old/ledger.yml", "kind: MysqlFailoverGroup\n\t");
    command.save("repo/ledger.json", GOOD);

    assertThat(command.run("repo").exitCode()).isEqualTo(2);
    assertThat(command.run("repo", "--exclude", glob).exitCode()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {replicas: 2} # values for the MysqlFailoverGroup chart     | 0
          '# apiVersion: shipstream.io/v1beta1⏎kind: MysqlFailoverGroup' | 0
          [{"apiVersion": "shipstream.io/v1beta1"}]                   | 2
          {apiVersion: shipstream.io/v1beta1, metadata: {name: a}}    | 2
          {kind: MysqlFailoverGroup, metadata: {name: a}}             | 2
          'apiVersion: shipstream.io/v1beta1⏎kind: {{ .Values.kind }}' | 2
          'a: 1⏎---⏎kind: MysqlFailoverGroup⏎spec: ['                 | 2
          """)
  void whatIsNoManifestIsPassedOverUnlessItMayBeAGroup(String text, int exitCode) {
    command.save("repo/ledger.json", GOOD);
    command.save("repo/other.yaml", text.replace('⏎', '\n'));

    assertThat(command.run("repo").exitCode()).isEqualTo(exitCode);
  }

  /** A shell's {@code <(helm template ...)} is one. It has no size, and can be read only once. */
  @Test
  @Timeout(60)
  void aPipeIsReadLikeAFile() throws IOException, InterruptedException {
    String old = command.save("old.json", GOOD);
    assertThat(
            new ProcessBuilder("mkfifo", "pipe.json").directory(folder.toFile()).start().waitFor())
        .isZero();
    Process writer =
        new ProcessBuilder("sh", "-c", "cat old.json > pipe.json")
            .directory(folder.toFile())
            .start();

    assertThat(command.run("pipe.json", "--from", old).out()).contains("no change");
    assertThat(writer.waitFor()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"rw-r--r--", "--x--x--x"})
  void aFolderThatCannotBeReadIsAnError(String permissions) throws IOException {
    command.save("repo/ledger.json", GOOD);
    command.save("repo/prod/eu/ledger.json", GOOD);
    Path prod = folder.resolve("repo/prod");
    Files.setPosixFilePermissions(prod, PosixFilePermissions.fromString(permissions));
    assumeFalse(Files.isReadable(prod) && Files.isExecutable(prod), "root may read any folder");

    Command.Result result = command.run("repo");

    assertThat(result.err()).isEqualTo("brprep: repo/prod: permission denied\n");
    assertThat(result.exitCode()).isEqualTo(2);
  }

  @Test
  void aLongListIsJudgedAsAShortOneIs() {
    String list = "{\"apiVersion\": \"v1\", \"items\": [%s], \"kind\": \"List\"%s}";
    String items = GOOD + "," + GOOD.with("metadata.name", "other").without("spec.dns");

    JsonNode ofShort = report(command.save("list.json", list.formatted(items, "")));
    JsonNode ofLong = report(command.save("list.json", list.formatted(items, " ".repeat(2 << 20))));

    assertThat(ofShort.get("groups")).hasSize(2);
    assertThat(ofLong).isEqualTo(ofShort);
  }

  @Test
  void listsAreUnpackedAndTheirLinesKept() {
    String item =
        "{apiVersion: shipstream.io/v1beta1, kind: MysqlFailoverGroup, metadata: {name: a}}";
    JsonNode report =
        report(
            command.save(
                "all.yaml",
                SETTINGS + "---\napiVersion: v1\nkind: List\nitems:\n- " + item + "\n"));

    assertThat(report.at("/groups/0/findings/0/line").asInt()).isEqualTo(8);
    assertThat(report.at("/outOfScope/0/name").asText()).isEqualTo("settings");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {apiVersion: shipstream.io/v1beta1, kind: MySQLFailoverGroup} | did you mean MysqlFailoverGroup?
          {apiVersion: shipstream.com/v1beta1, kind: MysqlFailoverGroup} | is shipstream.io/VERSION
          {apiVersion: v1beta1, kind: MysqlFailoverGroup}               | is shipstream.io/VERSION
          {apiVersion: shipstream.io/v2, kind: MysqlFailoverGroup}      | knows no version v2
          {kind: MysqlFailoverGroup}                                    | has no apiVersion
          {apiVersion: v1, kind: List, items: 3}                        | items must be a list
          [1, 2]                                                        | not a list
          """)
  void aFileWithSomethingUnreadGivesNoVerdict(String second, String message) {
    Command.Result result = command.withInput("---\n" + GOOD + "\n---\n" + second).run("-");

    assertThat(result.err()).startsWith("brprep: standard input: line ").contains(message);
    assertThat(result.out()).isEmpty();
  }

  @Test
  void aFileSavedByPowerShellIsTheSameFile() throws IOException {
    Files.write(
        folder.resolve("windows.json"),
        ("\uFEFF" + GOOD.toString().replace("\n", "\r\n")).getBytes(UTF_16LE));

    assertThat(command.run("windows.json"))
        .isEqualTo(command.run(command.save("plain.json", GOOD)));
  }

  @Test
  void aFilePastTheLimitIsRefused() throws IOException {
    try (var file = new RandomAccessFile(folder.resolve("huge.yaml").toFile(), "rw")) {
      file.setLength(Limits.MAX_BYTES + 1L);
    }

    assertThat(command.run("huge.yaml").err())
        .isEqualTo("brprep: huge.yaml: larger than the limit of 128 MiB\n");
  }

  @Test
  void storedGroupsPairByNamespaceAndName() {
    String old = command.save("old.json", GOOD);
    String other = command.save("other.json", GOOD.with("metadata.namespace", "staging"));
    String bare = command.save("bare.json", GOOD.without("metadata.namespace"));

    assertThat(report(other, "--from", old).at("/groups/0/change").isNull()).isTrue();
    assertThat(command.run(other, "--from", old, "-o", "wide").lines())
        .anyMatch(line -> line.startsWith("create: "));
    assertThat(command.run(bare, "--from", old, "-n", "ledger-db").lines()).contains("no change");
    assertThat(command.run(bare, "--from", old).err()).contains("pass -n ledger-db");
    assertThat(command.run(old, "--from", bare, "-n", "ledger-db").lines()).contains("no change");
    assertThat(command.run(old, "--from", bare).err()).contains("pass -n ledger-db");
  }
}
