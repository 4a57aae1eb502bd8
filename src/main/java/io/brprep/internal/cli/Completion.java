package io.brprep.internal.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import io.brprep.internal.cli.command.Connection;
import io.brprep.internal.cli.command.ProcessContext;
import io.brprep.internal.cli.command.Progress;
import io.brprep.internal.cli.command.Targets;
import io.brprep.internal.cli.flags.Flags;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.source.cluster.ClusterSource;
import io.brprep.internal.source.cluster.StoredObjects;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Answers kubectl's request to complete a command line, in Cobra's protocol: one candidate on each
 * line, then a directive for the shell.
 */
final class Completion {
  static final String COMMAND = "__complete";

  private static final String ALSO_FILES = ":0";
  private static final String NO_FILES = ":4";
  private static final Set<String> PATH_LABELS = Set.of("PATH", "FILE", "OLD", "GLOB");

  private Completion() {}

  /** The last of the words is the one being typed. */
  static String complete(List<String> words, ProcessContext process) {
    String typed = words.isEmpty() ? "" : words.get(words.size() - 1);
    List<String> before = words.subList(0, Math.max(0, words.size() - 1));
    FlagParser parser = FlagParser.unshared();
    Map<String, OptionSpec> options = parser.commandLine().getCommandSpec().optionsMap();

    int equals = typed.startsWith("-") ? typed.indexOf('=') : -1;
    OptionSpec awaiting =
        equals > 0
            ? options.get(typed.substring(0, equals))
            : before.isEmpty() ? null : options.get(before.get(before.size() - 1));
    if (awaiting != null && !awaiting.typeInfo().isBoolean()) {
      return value(awaiting, typed.substring(equals + 1));
    }
    if (typed.startsWith("-")) {
      Set<String> given = givenIn(before, parser, process);
      return answer(
          options.entrySet().stream()
              .filter(option -> mayFollow(option.getValue(), given))
              .map(option -> option.getKey() + "\t" + option.getValue().description()[0]),
          typed,
          NO_FILES);
    }
    try {
      parser.parse(before);
      return operand(parser.flags(), typed, process);
    } catch (CommandLine.ParameterException | UnusableException nothingToOffer) {
      return answer(Stream.empty(), typed, ALSO_FILES);
    }
  }

  /** Words that do not parse yet rule no flag out. */
  private static Set<String> givenIn(
      List<String> words, FlagParser parser, ProcessContext process) {
    try {
      CommandLine.ParseResult typed = parser.parse(words);
      return GivenFlags.of(typed, Targets.of(parser.flags(), process));
    } catch (CommandLine.ParameterException unfinished) {
      return Set.of();
    }
  }

  /** Whether some mode lists this flag beside those that are given. */
  private static boolean mayFollow(OptionSpec option, Set<String> given) {
    return option.usageHelp()
        || GivenFlags.isForConnection(option)
        || Mode.ALL.stream()
            .map(Mode::listed)
            .anyMatch(listed -> listed.containsAll(given) && listed.contains(option.longestName()));
  }

  private static String value(OptionSpec option, String typed) {
    String listed =
        option.splitRegex().isEmpty() ? "" : typed.substring(0, typed.lastIndexOf(',') + 1);
    return answer(
        Streams.stream(choices(option)).map(value -> listed + value),
        typed,
        PATH_LABELS.contains(option.paramLabel()) ? ALSO_FILES : NO_FILES);
  }

  /** The values come from the flag's converter if that lists them, else from its annotation. */
  private static Iterable<?> choices(OptionSpec option) {
    for (var converter : option.converters()) {
      if (converter instanceof Iterable<?> words) {
        return words;
      }
    }
    return option.completionCandidates() == null ? List.of() : option.completionCandidates();
  }

  /** The cluster is asked only once the words show that a live group is meant. */
  private static String operand(Flags flags, String typed, ProcessContext process) {
    if (flags.recording.replay.isPresent()) {
      return answer(Stream.empty(), typed, ALSO_FILES); // a replay reaches no cluster
    }
    String type = typed.startsWith("mfg/") ? "mfg/" : "";
    if (type.isEmpty()
        && (flags.cluster.namespace.isEmpty() || flags.change.live || typed.contains("/"))) {
      return answer(Stream.empty(), typed, ALSO_FILES);
    }
    var progress = new Progress(process);
    try (ClusterSource source = Connection.open(flags.cluster, process, progress)) {
      List<String> names =
          new StoredObjects(source, progress)
              .groupNamesIn(flags.cluster.namespace.orElse(source.namespace()));
      return answer(names.stream().map(name -> type + name), typed, ALSO_FILES);
    }
  }

  private static String answer(Stream<String> candidates, String typed, String directive) {
    return Stream.concat(
            candidates.filter(candidate -> candidate.startsWith(typed)), Stream.of(directive))
        .collect(joining("\n", "", "\n"));
  }
}
