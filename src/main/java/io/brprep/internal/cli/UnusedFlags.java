package io.brprep.internal.cli;

import com.google.common.collect.Sets;
import io.brprep.internal.cli.command.Targets;
import io.brprep.internal.core.UnusableException;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * The one rule on which flags go together: a flag that the call's mode does not use is an error. To
 * name the cause, it asks the table which one flag, added or taken away, would put that right.
 */
record UnusedFlags(Set<String> given, Targets targets) {
  void refuse() {
    Mode mode = Mode.of(given);
    Set<String> unused = mode.unused(given);
    if (!unused.isEmpty()) {
      String flag = unused.iterator().next();
      String hint = flag.equals(FlagGroups.GROUP) ? "; if it is a path, name it with -f" : "";
      throw new UnusableException(asTyped(flag) + " " + cause(flag, mode) + hint);
    }
  }

  private String cause(String flag, Mode mode) {
    String triggers = String.join(" ", mode.triggers());
    if (!triggers.isEmpty() && !mode.listed().contains(flag)) {
      return "does not go with %s, which %s".formatted(triggers, mode.purpose());
    }

    Set<String> used = Sets.difference(given, mode.unused(given));
    for (String rival : used) {
      Set<String> others = Sets.difference(used, Set.of(rival));
      if (!mode.triggers().contains(rival) && usesAll(with(others, flag), others, flag)) {
        return "does not go with " + asTyped(rival);
      }
    }

    List<String> missing =
        Sets.difference(Mode.everyFlag(), given).stream()
            .filter(other -> usesAll(with(given, other), Set.copyOf(mode.triggers()), flag))
            .map(other -> other.equals(FlagGroups.PATH) ? "a path" : other)
            .toList();
    if (missing.isEmpty()) {
      return "does not go with the rest of this call; see kubectl brprep --help";
    }
    String needs = "needs " + String.join(" or ", missing);
    return triggers.isEmpty() ? needs : needs + " to go with " + triggers;
  }

  private static boolean usesAll(Set<String> call, Set<String> kept, String flag) {
    return Collections.disjoint(Mode.of(call).unused(call), with(kept, flag));
  }

  private static Set<String> with(Set<String> flags, String flag) {
    return Sets.union(flags, Set.of(flag));
  }

  private String asTyped(String flag) {
    return switch (flag) {
      case FlagGroups.PATH -> "the path " + targets.paths().get(0);
      case FlagGroups.GROUP -> "the live group " + targets.groups().get(0);
      default -> flag;
    };
  }
}
