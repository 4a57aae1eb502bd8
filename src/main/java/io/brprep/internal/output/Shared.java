package io.brprep.internal.output;

import static io.brprep.internal.output.Markdown.text;

import io.brprep.internal.assess.result.GroupResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What several groups of a record have in common, so that it is told once. */
record Shared<T>(T value, List<GroupResult> groups) {
  /** Each distinct value with the groups that have it, in the order in which they first appear. */
  static <T> List<Shared<T>> among(
      List<GroupResult> groups, Function<GroupResult, Stream<T>> values) {
    Map<T, List<GroupResult>> holders = new LinkedHashMap<>();
    for (GroupResult group : groups) {
      values
          .apply(group)
          .distinct()
          .forEach(value -> holders.computeIfAbsent(value, unused -> new ArrayList<>()).add(group));
    }
    return holders.entrySet().stream()
        .map(each -> new Shared<>(each.getKey(), each.getValue()))
        .toList();
  }

  /** Markup that names its groups, or as many of them as the limit allows. */
  String who(int outOf, int limit, Function<GroupResult, String> name) {
    if (groups.size() == outOf && outOf > 1) {
      return "all " + outOf + " groups";
    }
    String named =
        groups.stream()
            .limit(limit)
            .map(group -> text(name.apply(group)))
            .collect(Collectors.joining(", "));
    return groups.size() > limit ? named + " and " + (groups.size() - limit) + " more" : named;
  }
}
