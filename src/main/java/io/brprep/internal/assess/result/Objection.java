package io.brprep.internal.assess.result;

import io.brprep.internal.assess.gate.Answer;
import io.brprep.internal.assess.gate.Gate;
import io.brprep.internal.bloodraven.change.ChangeClass;
import io.brprep.internal.bloodraven.progress.Ending;
import io.brprep.internal.core.Severity;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A reason not to go ahead with a group, by an id that {@code --explain} knows. */
public record Objection(Kind kind, String id) {
  /** Worst first, and what has failed before what is unknown. */
  public enum Kind {
    UNFINISHED_WATCH,
    REJECT,
    DEFECT,
    BLOCKER,
    FAILED_CONDITION,
    CHANGE_CLASS,
    RISK,
    ADVICE,
    UNKNOWN_CONDITION,
    SKIPPED_CHECK;

    public boolean isUnknown() {
      return compareTo(UNKNOWN_CONDITION) >= 0;
    }
  }

  /** All that speaks against a group: what always does, and the thresholds that it misses. */
  public static List<Objection> to(GroupResult group, List<FailThreshold> thresholds) {
    return Stream.of(
            findings(group, Severity.DEFECT),
            blockers(group),
            changeClass(group, ChangeClass.DESTRUCTIVE),
            missedThresholds(group, thresholds))
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  /** Why a group makes a run exit with 3; empty if it does not. */
  public static List<Objection> missedThresholds(
      GroupResult group, List<FailThreshold> thresholds) {
    return Stream.of(
            unfinishedWatch(group),
            unmetConditions(group.gate()),
            thresholds.stream().flatMap(threshold -> threshold.found().apply(group).stream()),
            untold(group.unchecked(), thresholds).stream())
        .flatMap(Function.identity())
        .distinct()
        .toList();
  }

  /** Why a run exits with 3 apart from its groups; empty if it does not. */
  public static List<Objection> ownMissedThresholds(Report report, List<FailThreshold> thresholds) {
    return Stream.concat(
            ofFleet(report, thresholds).stream(), untold(report.unchecked(), thresholds).stream())
        .toList();
  }

  /**
   * The conditions that keep the waves' gate shut and, if that is a threshold, what holds groups.
   */
  public static List<Objection> ofFleet(Report report, List<FailThreshold> thresholds) {
    Stream<Objection> holds =
        report.fleet().stream()
            .filter(fleet -> thresholds.contains(FailThreshold.BLOCKED))
            .flatMap(fleet -> fleet.held().stream())
            .flatMap(held -> held.reasons().stream())
            .map(id -> new Objection(Kind.BLOCKER, id));
    return Stream.concat(unmetConditions(report.fleet().flatMap(Fleet::gate)), holds)
        .distinct()
        .toList();
  }

  private static List<Objection> untold(List<Unchecked> entries, List<FailThreshold> thresholds) {
    return skips(
        entries.stream().filter(entry -> FailThreshold.anyMissedBy(entry, thresholds)).toList());
  }

  public static List<Objection> findings(GroupResult group, Severity least) {
    return group.findings().stream()
        .map(entry -> entry.finding().rule())
        .filter(rule -> rule.severity().isAtLeast(least))
        .map(rule -> new Objection(kindOf(rule.severity()), rule.id()))
        .toList();
  }

  public static List<Objection> blockers(GroupResult group) {
    return group.plan().stream()
        .flatMap(plan -> plan.blockers().stream())
        .map(blocker -> new Objection(Kind.BLOCKER, Words.id(blocker.id())))
        .toList();
  }

  /** The plan's blockers, and what holds a rollout that is on its way already. */
  static List<Objection> holds(GroupResult group) {
    Stream<Objection> earlier =
        group.prediction().earlierHold().stream()
            .map(id -> new Objection(Kind.BLOCKER, Words.id(id)));
    return Stream.concat(blockers(group).stream(), earlier).toList();
  }

  public static List<Objection> skips(GroupResult group) {
    return skips(group.skips());
  }

  private static List<Objection> skips(List<Unchecked> skips) {
    return skips.stream().map(skip -> new Objection(Kind.SKIPPED_CHECK, skip.id())).toList();
  }

  static List<Objection> changeClass(GroupResult group, ChangeClass least) {
    return group.changeClass().stream()
        .filter(worst -> worst.compareTo(least) >= 0)
        .map(worst -> new Objection(Kind.CHANGE_CLASS, worst.id()))
        .toList();
  }

  private static Stream<Objection> unfinishedWatch(GroupResult group) {
    List<Objection> objections = new ArrayList<>();
    group
        .watch()
        .ifPresent(
            watch -> {
              if (watch.outcome() != Ending.Outcome.FINISHED) {
                objections.add(new Objection(Kind.UNFINISHED_WATCH, Words.id(watch.outcome())));
              }
              watch
                  .plan()
                  .gateClosedBy()
                  .forEach(id -> objections.add(new Objection(Kind.FAILED_CONDITION, id)));
            });
    return objections.stream();
  }

  private static Stream<Objection> unmetConditions(Optional<Gate> decided) {
    Stream<Objection> unmet =
        decided.stream()
            .flatMap(gate -> gate.conditions().stream())
            .filter(condition -> !condition.isMet())
            .map(
                condition ->
                    new Objection(
                        condition.answer().state() == Answer.State.FAILED
                            ? Kind.FAILED_CONDITION
                            : Kind.UNKNOWN_CONDITION,
                        Words.id(condition.id())));
    return Stream.concat(
        unmet,
        decided
            .filter(Gate::onRecording)
            .map(gate -> new Objection(Kind.UNKNOWN_CONDITION, Gate.RECORDING))
            .stream());
  }

  private static Kind kindOf(Severity severity) {
    return switch (severity) {
      case REJECT -> Kind.REJECT;
      case DEFECT -> Kind.DEFECT;
      case RISK -> Kind.RISK;
      case ADVICE -> Kind.ADVICE;
    };
  }
}
