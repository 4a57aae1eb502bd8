package io.brprep.internal.output;

import io.brprep.internal.assess.result.Fleet;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.core.Severity;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** The waves of a report in words. Nothing here is escaped yet. */
final class WaveWords {
  private final Fleet fleet;
  private final Optional<ClusterOrigin> cluster;
  private final Map<ObjectId, GroupResult> results = new HashMap<>();

  WaveWords(Report report, Fleet fleet) {
    this.fleet = fleet;
    this.cluster = report.cluster();
    report.groups().forEach(group -> results.put(group.id(), group));
  }

  /** Those of the text format, but for the gate's. */
  List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (ObjectId id : fleet.waves().stream().flatMap(wave -> wave.groups().stream()).toList()) {
      result(id).suppressed().stream()
          .filter(entry -> entry.finding().severity() == Severity.DEFECT)
          .forEach(entry -> lines.add(ReportWords.waived(entry) + " (in " + id + ")"));
    }
    lines.add("done: " + Words.count(fleet.done().size(), "group"));
    for (int i = 0; i < fleet.waves().size(); i++) {
      lines.add("wave " + (i + 1) + ": " + groups(fleet.waves().get(i)));
    }
    fleet.held().forEach(held -> lines.add("held: " + held.group() + ": " + reasons(held)));
    caution().ifPresent(clause -> lines.add("expect: " + clause));
    fleet.waves().stream()
        .limit(1)
        .flatMap(wave -> commands(wave).stream())
        .forEach(command -> lines.add("run: " + command));
    return lines;
  }

  static String groups(Fleet.Wave wave) {
    return wave.units().stream()
        .map(
            unit ->
                String.join(" + ", names(unit))
                    + (unit.size() > 1 ? " (together: they share nodes)" : ""))
        .collect(Collectors.joining(", "));
  }

  String reasons(Fleet.Held held) {
    String ids = String.join(", ", held.reasons());
    if (!held.through().isEmpty()) {
      return ids + " (of " + Words.few(names(held.through())) + ", whose nodes it shares)";
    }
    return ids
        + result(held.group()).prediction().cooldownEnd().map(end -> ", until " + end).orElse("");
  }

  Optional<String> caution() {
    return fleet.waves().stream().anyMatch(wave -> !wave.together().isEmpty())
        ? Optional.of(
            "where groups move together, the pods on their shared nodes have no node from the first"
                + " promotion until the last")
        : Optional.empty();
  }

  List<String> commands(Fleet.Wave wave) {
    return wave.groups().stream()
        .map(this::result)
        .filter(group -> !group.source().isFile())
        .flatMap(group -> ReportWords.commands(group, cluster).stream())
        .toList();
  }

  GroupResult result(ObjectId group) {
    return Objects.requireNonNull(results.get(group));
  }

  static List<String> names(List<ObjectId> groups) {
    return groups.stream().map(ObjectId::toString).toList();
  }
}
