package io.brprep.internal.output;

import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.core.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Names once what is wrong with several groups at a time, such as a zone that is down. */
final class CommonCauses {
  /** A zone's nodes can fail one by one, and a report must stay short. */
  private static final int MOST_LINES = 20;

  private CommonCauses() {}

  /** A line for each cause that more than one group has, the widest first. */
  static List<String> lines(Report report) {
    Map<String, Set<String>> groupsByCause = new LinkedHashMap<>();
    for (GroupResult group : report.shown()) {
      group.findings().stream()
          .flatMap(entry -> entry.finding().commonCause().stream())
          .forEach(
              cause ->
                  groupsByCause
                      .computeIfAbsent(cause, unused -> new LinkedHashSet<>())
                      .add(group.id().toString()));
    }
    return groupsByCause.entrySet().stream()
        .filter(each -> each.getValue().size() > 1)
        .sorted(Comparator.comparingInt(each -> -each.getValue().size()))
        .limit(MOST_LINES)
        .map(
            each ->
                "common cause: %s (%s: %s)"
                    .formatted(
                        each.getKey(),
                        Words.count(each.getValue().size(), "group"),
                        Words.few(List.copyOf(each.getValue()))))
        .toList();
  }
}
