package io.brprep.internal.source.recording;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.assess.check.Checks;
import io.brprep.internal.assess.evidence.GateTerms;
import io.brprep.internal.assess.proposal.Options;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.health.GroupHealth;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.core.Resources;
import io.brprep.internal.core.SecretValues;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.output.OutputFormat;
import io.brprep.internal.output.Presentation;
import io.brprep.internal.pipeline.Pipeline;
import io.brprep.internal.pipeline.Rehearsal;
import io.brprep.internal.pipeline.load.ListedGroups;
import io.brprep.internal.source.cluster.ClusterSource;
import io.brprep.internal.source.cluster.GivenSource;
import io.brprep.testing.Estate;
import io.brprep.testing.PlayedFleet;
import io.brprep.testing.Scenario;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A replay's report is the live one, over the clusters and calls of the checks' own tables. A check
 * that reads a field which {@link KeptFields} lacks fails here.
 */
class ReplayTest {
  private static final List<ObjectId> GROUPS = List.of(new ObjectId("ledger-db", "ledger"));
  private static final List<String> QUESTIONS =
      List.of(
          "--target-image 9.7.2",
          "--what-if failover pdx",
          "--what-if delete",
          "=> spec.sites.0.resources.limits.cpu=9");

  private final RecordingFile file;
  private final Set<String> unlisted = new ConcurrentSkipListSet<>();

  ReplayTest(@TempDir Path folder) {
    file = RecordingFile.in(folder, "recording.json");
  }

  /** A recording has no values to compare an input's Secrets with, so those rows are left out. */
  static List<String> scripts() {
    Stream<String> states =
        scriptsIn(GroupHealth.class, "states.txt")
            .map(script -> script.replaceFirst("^(1\\.[68]:)?", "$1on iad; running; "));
    return Stream.concat(scriptsIn(Checks.class, "live.txt"), states).toList();
  }

  private static Stream<String> scriptsIn(Class<?> owner, String table) {
    return Resources.text(owner, table)
        .lines()
        .filter(line -> line.contains(" | ") && !line.startsWith("#") && !line.contains("beside "))
        .map(line -> line.substring(0, line.lastIndexOf(" | ")));
  }

  @ParameterizedTest
  @MethodSource("scripts")
  void theSameCallGivesTheSameReport(String script) throws IOException {
    int seed = script.hashCode();
    String live = record(scenario(script, seed), source -> {});

    assertThat(unlisted).as("fields that are read, and missing from KeptFields").isEmpty();
    if (!script.contains("=>") || !Files.readString(file.path()).contains(SecretValues.MASK)) {
      assertThat(replay(scenario(script, seed))).isEqualTo(live);
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 40));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anotherQuestionGetsTheAnswerThatTheClusterWouldGive(int seed) throws IOException {
    var random = new Random(seed);
    List<String> clusters =
        scripts().stream().filter(each -> !each.contains("=>") && !each.contains("--")).toList();
    String cluster = clusters.get(random.nextInt(clusters.size()));
    String question = cluster + "; " + QUESTIONS.get(random.nextInt(QUESTIONS.size()));
    GateTerms terms = GateTerms.of(Optional.empty());

    record(scenario(cluster, seed), source -> Rehearsal.of(GROUPS, source, Estate.NOW));

    assertThat(replay(scenario(question, seed).gated(terms)))
        .as(question)
        .isEqualTo(printed(scenario(question, seed).gated(terms).liveRun()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spec.mysqlConf.default_password_lifetime='9'",
        "spec.extraContainers=[{name: x, image: 'x:1', env: [{name: API_TOKEN, value: '9'}]}]"
      })
  void anEditToAMaskedValueIsASkipAndNoChange(String stored) throws IOException {
    String live = record(scenario(stored, 0), source -> Rehearsal.of(GROUPS, source, Estate.NOW));
    assertThat(Files.readString(file.path())).contains(SecretValues.MASK).doesNotContain("\"9\"");
    assertThat(replay(scenario(stored, 0))).isEqualTo(live);

    String edited = replay(scenario(stored + "; => " + stored.replace("'9'", "'7'"), 0));

    assertThat(edited)
        .contains("SKIP plan: the recording masks")
        .doesNotContain("\nno change", "\nchange: ");
  }

  @Test
  void anEditToAnOrdinaryVariableIsAChange() throws IOException {
    String stored =
        "spec.extraContainers=[{name: x, image: 'x:1', env: [{name: PORT, value: '9'}]}]";
    String edit = stored + "; => " + stored.replace("'9'", "'7'");
    String live = record(scenario(edit, 0), source -> {});

    assertThat(replay(scenario(edit, 0))).isEqualTo(live).contains("\nchange: ");
  }

  @Test
  void aSecretOfTheInputIsNotTakenToHaveChanged() throws IOException {
    record(scenario("", 0), source -> {});

    String report =
        replay(
            scenario(
                "=>; beside {apiVersion: v1, kind: Secret, metadata: {name: ledger-app, namespace:"
                    + " ledger-db}, stringData: {username: unused, password: unused}}",
                0));

    assertThat(report)
        .contains("a recording holds no values")
        .doesNotContain("\nno change", "secret/ledger-app");
  }

  @Test
  void aFleetOfTwoHundredReplaysToItsLiveReport() throws IOException {
    List<String> names = IntStream.range(0, 200).mapToObj(number -> "shop" + number).toList();
    Report live = PlayedFleet.record(file.path(), names);

    Report replayed =
        Pipeline.of(Options.DEFAULT, new ReplaySource(file), Estate.NOW)
            .runLive(new ListedGroups(Optional.empty(), true, ""));

    assertThat(live.groups()).hasSize(200).allMatch(group -> group.skips().isEmpty());
    assertThat(
            printed(replayed)
                .replaceAll("recorded: .*\n", "")
                .replace("\"" + Estate.NOW + "\"", "null"))
        .isEqualTo(printed(live));
  }

  /** A method with a default would pass unrecorded, and no compiler would say so. */
  @Test
  void everyQuestionToAReaderIsRecorded() throws NoSuchMethodException {
    for (Method question : ObjectReader.class.getMethods()) {
      boolean isShorthand = question.getName().equals("list") && question.isDefault();
      if (!isShorthand) {
        assertThat(
                RecordingReader.class
                    .getMethod(question.getName(), question.getParameterTypes())
                    .getDeclaringClass())
            .as(question.getName())
            .isEqualTo(RecordingReader.class);
      }
    }
  }

  private static Scenario scenario(String script, int seed) {
    List<Scenario> each = Scenario.each(script).toList();
    return each.get(Math.floorMod(seed, each.size()));
  }

  private String record(Scenario scenario, Consumer<ClusterSource> rehearsal) throws IOException {
    List<RecordingSource> sources = new ArrayList<>();
    Report report =
        scenario
            .readingThrough(
                live -> {
                  var given =
                      new GivenSource(new ClusterOrigin("test", "memory"), "ledger-db", live);
                  sources.add(new RecordingSource(given, file, () -> Estate.NOW));
                  return new FieldSpy(sources.get(0).objects(), unlisted::add);
                })
            .liveRun();
    sources.get(0).saveAround(GROUPS, rehearsal);
    return printed(report);
  }

  private String replay(Scenario scenario) throws IOException {
    return printed(scenario.readingThrough(unused -> new ReplaySource(file).objects()).liveRun());
  }

  /** The digest is left out, since it covers the values that a recording masks. */
  private static String printed(Report report) throws IOException {
    var text = new StringWriter();
    for (OutputFormat format : List.of(OutputFormat.WIDE, OutputFormat.JSON)) {
      format.renderer(Presentation.PLAIN).render(report, text);
    }
    return text.toString().replaceAll("sha256:\\p{XDigit}{64}", "DIGEST");
  }
}
