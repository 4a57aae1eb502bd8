package io.brprep.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.document.Documents;
import io.brprep.testing.Command;
import io.brprep.testing.Manual;
import io.brprep.testing.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvertCommandTest {
  private static final Sample OLD = Sample.good(Generation.V1_6);

  private static final String MAP = "{\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\"}\n";

  @TempDir Path folder;

  @Test
  void theManualShowsWhatIsLeftToDo() {
    Command.Result result =
        Command.in(Path.of("")).run("fixtures/convert/ledger.yaml", "--convert-to", "v1.8");

    assertThat(result.exitCode()).isZero();
    assertThat(result.err()).startsWith(Manual.codeBlocksOf(Path.of("docs/converting.md")).get(1));
  }

  @Test
  void aRefusedResultIsPrintedAllTheSame() {
    Sample hasty = OLD.with("spec.failoverCooldown", "10s").without("metadata.namespace");

    Command.Result result =
        Command.in(folder).withInput(hasty).run("-", "-n", "pay", "--convert-to", "1.8");

    assertThat(result.exitCode()).isOne();
    assertThat(result.json().at("/spec/sites/0/serverID").asInt()).isEqualTo(101);
    assertThat(result.err())
        .contains(
            "brprep: decide: spec.failoverCooldown: ",
            "\nREJECT spec.failoverCooldown: ",
            " pay.db-readonly.bloodraven.shipstream.io/ledger ");
  }

  @Test
  void aFolderBecomesOneStreamOfItsManifests() {
    Command command = Command.in(folder);
    command.save("db/a.json", OLD);
    command.save("db/b.yaml", "{apiVersion: v1, kind: ConfigMap}");
    command.save(
        "db/c.json", OLD.with("metadata.name", "other").with("spec.dns.hostname", "o.example.com"));
    command.save("db/values.yaml", "replicas: 2\n");

    Command.Result result = command.run("db", "--convert-to", "1.8");

    assertThat(result.out()).contains("ConfigMap").doesNotContain("replicas: 2");
    assertThat(result.err()).contains("brprep: ledger-db/other (db/c.json)\n");
    assertThat(command.withInput(result.out()).run("-", "-o", "json").json().get("groups"))
        .extracting(group -> group.get("generation").asText() + " " + group.get("applyable"))
        .containsExactly("1.8 true", "1.8 true");
  }

  @Test
  void jsonFilesBecomeAStreamOfJson() {
    Command command = Command.in(folder);
    command.save("db/a.json", OLD);
    command.save("db/b.json", MAP + MAP);

    String stream = command.run("db", "--convert-to", "1.8").out();

    assertThat(stream).startsWith("{").doesNotContain("---");
    assertThat(Documents.parse(stream)).hasSize(3);
  }

  @Test
  void amongYamlEachJsonValueIsADocumentOfItsOwn() {
    Command command = Command.in(folder);
    command.save("db/a.json", MAP + MAP);
    command.save("db/b.json", OLD);
    command.save("db/c.yaml", "apiVersion: v1\nkind: ConfigMap");

    String stream = command.run("db", "--convert-to", "1.8").out();

    assertThat(stream).startsWith("---\n");
    assertThat(Documents.parse(stream)).hasSize(4);
  }

  @Test
  void jsonThatYamlWouldMisreadIsNotPrintedAmongYaml() {
    Command command = Command.in(folder);
    command.save("db/a.json", OLD);
    command.save("db/b.json", MAP.replace("}", ", \"note\"\n: 1}"));
    command.save("db/c.yaml", "apiVersion: v1\nkind: ConfigMap");

    Command.Result result = command.run("db", "--convert-to", "1.8");

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("in separate runs");
  }

  @Test
  void aRetentionThatKeptEverythingIsRefusedUntilItIsSettled() {
    Sample hoarding = OLD.with("spec.backup.profiles.0.retention", "0");

    Command.Result result = Command.in(folder).withInput(hoarding).run("-", "--convert-to", "1.8");

    assertThat(result.exitCode()).isOne();
    assertThat(result.err())
        .containsOnlyOnce("decide: spec.backup.profiles[0].retention.keepLast: ")
        .contains("REJECT spec.backup.profiles[0].retention.keepLast");
  }

  @Test
  void theEscapesThatOnlyKubectlKnowsStayAsTheyAre() throws IOException {
    String note = "note: \"it\\'s \\\\'\"\n";
    String yaml = Files.readString(Path.of("fixtures/convert/ledger.yaml")) + note;

    assertThat(Command.in(folder).withInput(yaml).run("-", "--convert-to", "1.8").out())
        .contains("v1beta1")
        .endsWith(note);
  }

  @ParameterizedTest
  @CsvSource({
    "group.json --convert-to 1.7, it takes 1.8",
    "group.json --convert-to 1.8 --live, --live does not go with --convert-to",
    "group.json --convert-to 1.8 -o json, --output does not go with --convert-to",
    "mfg/ledger --convert-to 1.8, the live group ledger does not go with --convert-to",
    "--convert-to 1.8, --convert-to reads files",
    "other.json --convert-to 1.8, no MysqlFailoverGroup found in other.json",
    "group.json gone.json --convert-to 1.8, gone.json: no such file"
  })
  void whatCannotBeConvertedIsAnError(String arguments, String message) {
    Command command = Command.in(folder);
    command.save("group.json", OLD);
    command.save("other.json", "{apiVersion: v1, kind: ConfigMap}");

    Command.Result result = command.run(arguments.split(" "));

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains(message);
  }
}
