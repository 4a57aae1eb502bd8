package io.brprep.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Version;
import io.brprep.internal.core.Words;
import io.brprep.internal.source.files.Inputs;
import io.brprep.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole runs over fixtures/, byte for byte. With {@code -Dbrprep.program} they are native. */
class GoldenTest {
  private static final Path FIXTURES = Path.of("fixtures");
  private static final Path GOLDEN = FIXTURES.resolve("golden");
  private static final Command BRPREP = Command.in(Path.of("").toAbsolutePath());
  private static final String CHANGE =
      "fixtures/change/proposed.yaml --from fixtures/change/stored.yaml";

  record Run(String name, String arguments, String input) {
    Run(String name, String arguments) {
      this(name, arguments, "");
    }

    /** No extension of a manifest, so that brprep can be run on the whole folder. */
    Path file() {
      return GOLDEN.resolve(name + ".txt");
    }

    @Override
    public String toString() {
      return name;
    }
  }

  static List<Run> runs() throws IOException {
    List<Run> runs = new ArrayList<>();
    for (Path fixture : filesIn(FIXTURES)) {
      String path = FIXTURES.relativize(fixture).toString().replace('\\', '/');
      if (Inputs.hasManifestName(path) && !path.startsWith("recordings/")) {
        runs.add(new Run("text/" + path, "fixtures/" + path));
      }
    }
    runs.add(new Run("text/upgrade", "fixtures/good.json --target-image mysql:9.8"));
    for (Run run :
        List.of(
            new Run("change", CHANGE),
            new Run("gate", CHANGE + " --gate --now 2026-12-02T02:00:00Z"),
            new Run(
                "mixed",
                "fixtures/silently-wrong.json fixtures/rules/site-fields.yaml absent.yaml"
                    + " --target-image 9.8.1 --ignore"
                    + " qos,tls-off,backup-unscheduled,credentials-not-separated"))) {
      for (OutputFormat format : OutputFormat.values()) {
        String id = Words.id(format);
        runs.add(new Run(run.name() + "/" + id, run.arguments() + " -o " + id));
      }
    }
    runs.add(new Run("bad/syntax", "-", "kind: MysqlFailoverGroup\nspec: [\n"));
    runs.add(
        new Run(
            "bad/no-group",
            "- -o json",
            "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\n"));
    runs.add(new Run("bad/format", "fixtures/good.json -o yaml"));
    runs.add(new Run("bad/id", "fixtures/good.json --ignore floating-tags"));
    return runs;
  }

  @ParameterizedTest
  @MethodSource("runs")
  void givesWhatItsFileHolds(Run run) throws IOException {
    Command.Result result =
        BRPREP.withInput(run.input()).run(Splitter.on(' ').splitToList(run.arguments()));

    if (run.arguments().endsWith("-o json")) {
      Parsed.json(result.out());
    } else if (run.arguments().endsWith("-o sarif")) {
      Parsed.sarif(result.out());
    } else if (run.arguments().endsWith("-o junit")) {
      Parsed.junit(result.out());
    }
    Golden.check(
        run.file(),
        "$ kubectl brprep %s\n%s--- exit code %d\n%s%s"
            .formatted(
                run.arguments(),
                section("stdin", run.input()),
                result.exitCode(),
                section("stdout", result.out().replace('"' + Version.NUMBER + '"', "\"VERSION\"")),
                section("stderr", result.err())));
  }

  @Test
  void keepsNoFileThatNoRunWrites() throws IOException {
    assertThat(filesIn(GOLDEN)).isSubsetOf(runs().stream().map(Run::file).toList());
  }

  @Test
  void eachOfTheNineRulesHasAFixtureThatBreaksIt() {
    assertThat(Arrays.stream(Rule.values()).filter(Rule::isCore).map(Rule::id))
        .hasSize(9)
        .allSatisfy(
            id -> {
              Command.Result result = BRPREP.run("fixtures/rules/" + id + ".yaml", "-o", "json");
              assertThat(result.exitCode()).isEqualTo(1);
              assertThat(result.json().at("/groups/0/findings").findValuesAsText("id"))
                  .contains(id);
            });
  }

  private static String section(String name, String text) {
    return text.isEmpty() ? "" : "--- " + name + "\n" + text;
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
