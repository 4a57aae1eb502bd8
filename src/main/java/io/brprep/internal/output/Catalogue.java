package io.brprep.internal.output;

import static java.util.stream.Collectors.joining;

import io.brprep.internal.assess.gate.Condition;
import io.brprep.internal.assess.gate.Gate;
import io.brprep.internal.bloodraven.change.ChangeClass;
import io.brprep.internal.bloodraven.progress.Ending;
import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Spelling;
import io.brprep.internal.core.UncheckedTopic;
import io.brprep.internal.core.UnusableException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every id that a report can show, as {@code --explain} prints them. */
public final class Catalogue {
  private Catalogue() {}

  public static List<String> ids() {
    return all().map(Explanation::id).distinct().toList();
  }

  /** A line for each id. Of two meanings, it gives the first. */
  public static String listing() {
    Set<String> listed = new HashSet<>();
    List<List<String>> rows =
        all()
            .filter(each -> listed.add(each.id()))
            .map(each -> List.of(each.id(), each.kind(), each.reason()))
            .toList();
    return String.join("\n", Columns.aligned(rows)) + "\n";
  }

  /**
   * Every meaning of an id.
   *
   * @throws UnusableException if it has none
   */
  public static String entry(String id) {
    String text =
        all()
            .filter(each -> each.id().equals(id))
            .map(
                each ->
                    "%s (%s)\nreason: %s\nremedy: %s\n"
                        .formatted(each.id(), each.kind(), each.reason(), each.remedy()))
            .collect(joining("\n"));
    if (text.isEmpty()) {
      throw new UnusableException(
          "--explain: nothing has the id "
              + id
              + Spelling.hintOr(id, ids(), "--explain alone lists them"));
    }
    return text;
  }

  private static Stream<Explanation> all() {
    return Stream.of(
            Arrays.stream(Rule.values()).map(Explanation::of),
            Arrays.stream(Blocker.Id.values()).map(Explanation::of),
            Arrays.stream(Condition.Id.values()).map(Explanation::of),
            Stream.of(
                new Explanation(
                    Gate.RECORDING,
                    "gate",
                    "The gate was asked of a recording, which shows the past and so opens no"
                        + " window.",
                    "Ask the gate of the cluster itself, without --replay.")),
            Arrays.stream(ChangeClass.values()).map(Explanation::of),
            Arrays.stream(Ending.Outcome.values()).map(Explanation::of),
            Arrays.stream(UncheckedTopic.values()).map(Explanation::of))
        .flatMap(Function.identity());
  }
}
