package io.brprep.internal.output;

import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.internal.bloodraven.rollout.PlanWords;
import java.util.ArrayList;
import java.util.List;

/** What standard error says beside a report, because its format has no room for it. */
public final class Notes {
  private Notes() {}

  public static List<String> of(Report report, OutputFormat format) {
    if (format != OutputFormat.TEXT) {
      return List.of();
    }
    return report.shown().stream()
        .filter(group -> TextRenderer.showsOnlyHandoff(report, group))
        .map(Notes::assumption)
        .toList();
  }

  private static String assumption(GroupResult group) {
    Plan plan = group.plan().orElseThrow();
    var words = new PlanWords(plan);
    List<String> others = new ArrayList<>(words.steps());
    others.removeAll(words.handoff());
    return "note: the active site of %s is assumed to be %s, from declaration order, and --live reads it%s"
        .formatted(
            group.id(),
            plan.activeSite().orElse("none"),
            others.isEmpty() ? "" : "; the rollout will also " + String.join(", ", others));
  }
}
