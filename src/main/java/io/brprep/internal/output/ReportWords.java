package io.brprep.internal.output;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.gate.Gate;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Leftovers;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.rollout.RequestWords;
import io.brprep.internal.bloodraven.rollout.RollbackWords;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.OutOfScope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The phrases that several formats share. Nothing here is escaped yet. */
final class ReportWords {
  private ReportWords() {}

  static final String NO_GROUP_TOUCHED = "no group has a pod on the drained nodes";

  static String summary(Report report) {
    int omitted = report.groups().size() - report.shown().size();
    return report.groups().size()
        + " group(s), "
        + report.refused()
        + " refused, "
        + report.outOfScope().size()
        + " object(s) of other kinds"
        + (omitted == 0 ? "" : ", " + omitted + " unchanged and not shown")
        + (report.leftovers().unpruned() == 0
            ? ""
            : ", "
                + report.leftovers().unpruned()
                + " stored group(s) not in the input (--prune reports them as deleted)")
        + kept(report.leftovers().kept())
        + (report.errors().isEmpty() ? "" : ", " + report.errors().size() + " error(s)");
  }

  private static String kept(List<Leftovers.Kept> groups) {
    List<String> reasons =
        groups.stream().map(group -> group.id() + " stays for its " + group.cause().key()).toList();
    return groups.isEmpty()
        ? ""
        : ", %s stored group(s) not in the input but kept (%s)"
            .formatted(groups.size(), Words.few(reasons));
  }

  /** Such as {@code APPLYABLE (2 finding(s), 1 skipped)}. */
  static String verdict(GroupResult group) {
    int skips = group.skips().size();
    return (group.applyable()
            ? "APPLYABLE (" + group.warnings() + " finding(s)"
            : "NOT APPLYABLE (" + group.rejections() + " rejection(s)")
        + (skips == 0 ? ")" : ", " + skips + " skipped)");
  }

  /** What went unchecked without being a SKIP. */
  static Map<String, String> idsByReason(GroupResult group) {
    return group.unchecked().stream()
        .filter(entry -> !entry.isSkip())
        .collect(
            groupingBy(
                Unchecked::reason, LinkedHashMap::new, mapping(Unchecked::id, joining(", "))));
  }

  static String notAttempted(String ids, String reason) {
    return "UNCHECKED " + ids + ": " + reason;
  }

  static String skip(Unchecked skip) {
    return "SKIP " + skip.id() + ": " + skip.reason();
  }

  static String waived(PlacedFinding entry) {
    String by =
        switch (entry.waiver().orElseThrow()) {
          case IGNORED -> "by --ignore or the policy";
          case ANNOTATED -> "by the annotation brprep/ignore";
          case NOT_NEW -> "by --new-only";
        };
    return "waived: %s (%s): %s"
        .formatted(entry.finding().rule().id(), by, entry.finding().message());
  }

  static String rollback(GroupResult group) {
    return RollbackWords.of(group.prediction().rollback().orElseThrow());
  }

  /** The command that asks for the failover which was planned. */
  static Optional<String> command(GroupResult group, Optional<ClusterOrigin> cluster) {
    return group
        .prediction()
        .failoverToRequest()
        .map(site -> RequestWords.failoverCommand(group.id(), cluster, site));
  }

  /** The commands that make the change. A file has none: its own tool delivers it. */
  static List<String> commands(GroupResult group, Optional<ClusterOrigin> cluster) {
    Optional<String> patch =
        group
            .prediction()
            .imageToStore()
            .filter(image -> !group.source().isFile() && group.applyable())
            .map(image -> RequestWords.imageCommand(group.id(), cluster, image));
    return Stream.concat(command(group, cluster).stream(), patch.stream()).toList();
  }

  /** Such as {@code CLOSED (backup)}. */
  static String state(Gate gate) {
    String why = gate.firstUnmet().map(unmet -> Words.id(unmet.id())).orElse(Gate.RECORDING);
    return gate.isOpen() ? "OPEN" : "CLOSED (" + why + ")";
  }

  static String describe(OutOfScope other) {
    return other
            .kind()
            .map(kind -> kind + other.name().map(name -> " " + name).orElse(""))
            .orElse("not a manifest")
        + " ("
        + other.source()
        + ")";
  }

  static Stream<String> rollbackClauses(GroupResult group) {
    return group.prediction().rollback().stream().map(RollbackWords::of);
  }
}
