package io.brprep.internal.cli;

import static java.util.Objects.requireNonNull;

import io.brprep.internal.cli.command.Targets;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** What a parsed command line holds, in the terms of the table of modes. */
final class GivenFlags {
  /**
   * Each of these names work or input, so a second one must not replace the first. For any other
   * flag that takes one value the last counts, as in kubectl.
   */
  private static final Set<String> ONLY_ONCE =
      Set.of(
          "--config",
          "--crd",
          "--evidence",
          "--explain",
          "--from",
          "--kustomize",
          "--plan",
          "--record",
          "--replay",
          "--selector",
          "--target-image");

  private GivenFlags() {}

  /** The kinds of operand, then the long name of each flag but those of the connection. */
  static Set<String> of(ParseResult typed, Targets targets) {
    Set<String> given = new LinkedHashSet<>();
    if (!targets.paths().isEmpty()) {
      given.add(FlagGroups.PATH);
    }
    if (!targets.groups().isEmpty()) {
      given.add(FlagGroups.GROUP);
    }
    for (OptionSpec option : typed.matchedOptions()) {
      if (!isForConnection(option) && isSet(option)) {
        given.add(option.longestName());
      }
    }
    return given;
  }

  /** Every mode takes kubectl's own flags, since an alias or a wrapper adds them to each call. */
  static boolean isForConnection(OptionSpec option) {
    return requireNonNull(option.command().root().mixins().get("cluster"))
        .options()
        .contains(option);
  }

  static void refuseRepeats(ParseResult typed) {
    for (OptionSpec option : typed.matchedOptionsSet()) {
      List<String> values =
          option.originalStringValues().stream().dropWhile(String::isBlank).distinct().toList();
      if (values.size() > 1 && ONLY_ONCE.contains(option.longestName())) {
        throw new UnusableException(
            "%s is given more than once, as %s and %s; a run takes one"
                .formatted(
                    option.longestName(), Words.quote(values.get(0)), Words.quote(values.get(1))));
      }
    }
  }

  /** {@code --gate=false} and {@code --target-image=} are the same as no flag. */
  private static boolean isSet(OptionSpec option) {
    Object value = option.getValue();
    return !Boolean.FALSE.equals(value) && !Optional.empty().equals(value);
  }
}
