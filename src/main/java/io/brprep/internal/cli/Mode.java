package io.brprep.internal.cli;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.brprep.internal.cli.FlagGroup.allOf;
import static io.brprep.internal.cli.FlagGroup.flags;
import static io.brprep.internal.cli.FlagGroups.ANY_GROUPS;
import static io.brprep.internal.cli.FlagGroups.DEFINITION;
import static io.brprep.internal.cli.FlagGroups.EXEMPT;
import static io.brprep.internal.cli.FlagGroups.FILES;
import static io.brprep.internal.cli.FlagGroups.GATE;
import static io.brprep.internal.cli.FlagGroups.GROUPS_IN_CLUSTER;
import static io.brprep.internal.cli.FlagGroups.OPERATION;
import static io.brprep.internal.cli.FlagGroups.POLICY;
import static io.brprep.internal.cli.FlagGroups.RECORDING;
import static io.brprep.internal.cli.FlagGroups.REPORT;
import static io.brprep.internal.cli.FlagGroups.WAVES;

import com.google.common.collect.Sets;
import io.brprep.internal.cli.command.Command;
import io.brprep.internal.cli.command.ConvertCommand;
import io.brprep.internal.cli.command.EvidenceTemplateCommand;
import io.brprep.internal.cli.command.ExplainCommand;
import io.brprep.internal.cli.command.Invocation;
import io.brprep.internal.cli.command.ReviewCommand;
import io.brprep.internal.cli.command.SchemaCommand;
import io.brprep.internal.cli.command.VersionCommand;
import io.brprep.internal.cli.command.WatchCommand;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * One way to call brprep. A mode lists what it takes, and {@link UnusedFlags} refuses all else, so
 * no flag is dropped in silence. The help and the shell's completion read the same table.
 *
 * @param triggers the flags that together choose this mode
 * @param purpose what it does, as the rest of a sentence that begins with the triggers
 */
record Mode(
    List<String> triggers,
    String synopsis,
    String purpose,
    FlagGroup takes,
    Function<Invocation, Command> command) {

  /** Of the rows whose triggers are all given, the one with the most is a call's mode. */
  static final List<Mode> ALL =
      List.of(
          new Mode(
              List.of(),
              "(PATH... | -k DIR | GROUP... | --all | -A)",
              "judges groups and plans their change",
              allOf(ANY_GROUPS, OPERATION, WAVES, GATE, DEFINITION, REPORT, POLICY),
              ReviewCommand::new),
          new Mode(
              List.of("--evidence-template"),
              "(PATH... | -k DIR | GROUP) --evidence-template",
              "prints an empty evidence file for one change",
              allOf(ANY_GROUPS, OPERATION, WAVES, DEFINITION, POLICY),
              EvidenceTemplateCommand::new),
          new Mode(
              List.of("--watch"),
              "(PATH... --live | GROUP... | --all | -A) --watch",
              "follows a change in a cluster until it ends",
              allOf(
                  GROUPS_IN_CLUSTER,
                  OPERATION,
                  WAVES,
                  flags("--timeout"),
                  GATE,
                  DEFINITION,
                  REPORT,
                  POLICY),
              WatchCommand::new),
          new Mode(
              List.of("--watch", "--plan"),
              "--watch --plan FILE",
              "follows the groups and the change of a saved report",
              allOf(flags("--timeout", "--live"), RECORDING, DEFINITION, REPORT, POLICY),
              WatchCommand::new),
          new Mode(
              List.of("--convert-to"),
              "(PATH... | -k DIR) --convert-to 1.8",
              "prints files as rewritten for operator 1.8",
              allOf(FILES, flags("--crd"), POLICY),
              ConvertCommand::new),
          new Mode(
              List.of("--schema"),
              "--schema",
              "prints a bundled definition as a JSON Schema",
              allOf(flags("--operator-version"), POLICY),
              SchemaCommand::new),
          new Mode(
              List.of("--explain"),
              "--explain [ID]",
              "lists the ids that a report can show, or explains one",
              flags(),
              ExplainCommand::new),
          new Mode(
              List.of("--version"),
              "--version",
              "prints brprep's own version",
              flags(),
              VersionCommand::new));

  static Mode of(Set<String> given) {
    Mode chosen = ALL.get(0);
    for (Mode mode : ALL) {
      if (given.containsAll(mode.triggers) && mode.triggers.size() > chosen.triggers.size()) {
        chosen = mode;
      }
    }
    return chosen;
  }

  /** Every flag that any mode lists, and both kinds of operand. */
  static Set<String> everyFlag() {
    return ALL.stream().flatMap(mode -> mode.listed().stream()).collect(toImmutableSet());
  }

  Set<String> listed() {
    return whole().listed();
  }

  /** The given flags that would have no effect in this mode, in their order. */
  Set<String> unused(Set<String> given) {
    return Sets.difference(given, whole().usedWith(given));
  }

  /** Whether one more flag would have an effect, and take none away from those that are given. */
  boolean hasUseFor(String flag, Set<String> given) {
    return unused(Sets.union(given, Set.of(flag))).isEmpty();
  }

  private FlagGroup whole() {
    return allOf(flags(triggers.toArray(String[]::new)), takes, EXEMPT);
  }
}
