package io.brprep.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.cli.command.Targets;
import io.brprep.internal.core.UnusableException;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Model.OptionSpec;

/** Walks every mode against every flag. What each call takes is written here a second time. */
class ModeTest {
  private static final String DEFINITION = "--operator-version --crd --admission --config ";
  private static final String REPORT = DEFINITION + "--output --color --ignore --fail-on ";
  private static final String OPERATION = "--target-image --what-if ";
  private static final String FILES = "--filename --exclude --server-side --applied-by ";
  private static final String LIVE = "--record --replay --waves ";
  private static final String GATE =
      "--evidence --max-backup-age --max-snapshot-age --max-evidence-age ";

  /** A call, and the flags that may be added to it, one at a time. */
  private record Call(String line, String takes) {
    List<String> words() {
      return Splitter.on(' ').splitToList(line);
    }
  }

  private static final Map<String, String> VALUES =
      Map.ofEntries(
          Map.entry("--output", "json"),
          Map.entry("--color", "never"),
          Map.entry("--applied-by", "flux"),
          Map.entry("--convert-to", "1.8"),
          Map.entry("--operator-version", "1.8"),
          Map.entry("--admission", "core"),
          Map.entry("--ignore", "qos"),
          Map.entry("--fail-on", "risk"),
          Map.entry("--what-if", "delete"),
          Map.entry("--now", "2026-12-01T09:00:00Z"),
          Map.entry("--wave-size", "2"),
          Map.entry("--v", "1"));

  @TempDir Path folder;

  static Stream<Call> calls() {
    String review = REPORT + OPERATION + "--gate --evidence-template ";
    return Stream.of(
        new Call("a.json", review + FILES + "--from --live --convert-to"),
        new Call(
            "--kustomize a",
            review + "--exclude --server-side --applied-by --from --live --convert-to"),
        new Call("a.json --from b.json", review + FILES + "--prune"),
        new Call("a.json --live", review + FILES + LIVE + "--watch"),
        new Call(
            "a.json --server-side",
            review + "--filename --exclude --from --live --field-manager --force-conflicts"),
        new Call("mfg/a", review + LIVE + "--live --watch"),
        new Call("--all", review + LIVE + "--live --watch --all-namespaces --selector"),
        new Call(
            "mfg/a --target-image 9.8",
            REPORT + LIVE + "--gate --evidence-template --live --watch"),
        new Call("mfg/a --gate", REPORT + OPERATION + GATE + LIVE + "--live --watch"),
        new Call("a.json --evidence-template", DEFINITION + OPERATION + FILES + "--from --live"),
        new Call("mfg/a --watch", REPORT + OPERATION + LIVE + "--gate --live --timeout"),
        new Call("mfg/a --record r.json", review + "--live --watch --waves"),
        new Call("mfg/a --waves", review + "--record --replay --live --watch --wave-size"),
        new Call("a.json --live --watch", REPORT + OPERATION + FILES + LIVE + "--gate --timeout"),
        new Call("--watch --plan a.json", REPORT + "--record --replay --live --timeout"),
        new Call("a.json --convert-to 1.8", "--filename --exclude --crd --config"),
        new Call("--schema", "--operator-version --config"),
        new Call("--explain", ""),
        new Call("--version", ""));
  }

  @ParameterizedTest
  @MethodSource("calls")
  void aCallTakesItsFlagsAndRefusesEveryOther(Call call) {
    FlagParser parser = FlagParser.unshared();
    List<String> accepted = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    Set<String> takes = Set.of((call.takes().strip() + " --now --new-only").strip().split(" "));

    for (OptionSpec option : parser.commandLine().getCommandSpec().options()) {
      String flag = option.longestName();
      if (option.usageHelp() || call.words().contains(flag)) {
        continue;
      }
      if (takes.contains(flag) || GivenFlags.isForConnection(option)) {
        expected.add(flag);
      }
      List<String> words = new ArrayList<>(call.words());
      words.add(option.typeInfo().isBoolean() ? flag : flag + "=" + valueOf(option));
      if (isAccepted(words, parser)) {
        accepted.add(flag);
      }
    }

    assertThat(accepted).containsExactlyInAnyOrderElementsOf(expected).contains("--context");
  }

  @Test
  void everyModeIsWalked() {
    FlagParser parser = FlagParser.unshared();

    assertThat(calls().map(call -> Mode.of(given(call.words(), parser))).distinct())
        .containsExactlyInAnyOrderElementsOf(Mode.ALL);
  }

  @Test
  void theTableListsEveryFlagAndNoOther() {
    Stream<String> flags =
        FlagParser.unshared().commandLine().getCommandSpec().options().stream()
            .filter(option -> !option.usageHelp() && !GivenFlags.isForConnection(option))
            .map(OptionSpec::longestName);

    assertThat(Stream.concat(flags, Stream.of(FlagGroups.PATH, FlagGroups.GROUP)))
        .containsExactlyInAnyOrderElementsOf(Mode.everyFlag());
  }

  @Test
  void aRefusedCallDoesNoWork() {
    Command command = Command.in(folder);
    command.save("a.json", Sample.good(Generation.V1_6));

    Command.Result result = command.run("a.json", "--convert-to", "1.8", "--fail-on", "risk");

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
  }

  @Test
  void theHelpShowsEveryMode() {
    assertThat(Command.in(folder).run("--help").out())
        .contains(Mode.ALL.stream().map(Mode::synopsis).toList());
  }

  private static String valueOf(OptionSpec option) {
    return VALUES.getOrDefault(option.longestName(), option.paramLabel().equals("D") ? "1h" : "b");
  }

  private static boolean isAccepted(List<String> words, FlagParser parser) {
    Set<String> given = given(words, parser);
    try {
      new UnusedFlags(given, new Targets(List.of("a.json"), List.of("a"))).refuse();
      return true;
    } catch (UnusableException refusal) {
      assertThat(refusal).as("%s", words).hasMessageFindingMatch(" (needs|does not go with) ");
      return false;
    }
  }

  private static Set<String> given(List<String> words, FlagParser parser) {
    List<String> paths =
        words.get(0).endsWith(".json") || words.contains("--filename=b") ? List.of("b") : List.of();
    List<String> groups = words.get(0).startsWith("mfg/") ? List.of("a") : List.of();
    return GivenFlags.of(parser.parse(words), new Targets(paths, groups));
  }
}
