package io.brprep;

import static java.util.stream.Collectors.joining;

import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.result.FailThreshold;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Outlook;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.rollout.BlockerWords;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.Words;
import io.brprep.internal.output.OutputFormat;
import io.brprep.internal.output.Printable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The result of {@link Brprep#review}. Ids and words are those of {@code -o json}. */
public final class Review {
  private final Report report;

  Review(Report report) {
    this.report = report;
  }

  /** Whether every manifest was read, and no group has a reject or an unsuppressed defect. */
  public boolean isSound() {
    return report.errors().isEmpty()
        && report.groups().stream()
            .allMatch(group -> group.validity() != GroupResult.Validity.ERRONEOUS);
  }

  /**
   * Whether the command would exit with 0 under {@code --fail-on} with these values. Unlike {@link
   * #isSound}, it is false if a check that they depend on was skipped.
   *
   * @throws IllegalArgumentException if {@code --fail-on} does not take one of them
   */
  public boolean passes(String... failOn) {
    List<FailThreshold> thresholds = Arrays.stream(failOn).map(Review::threshold).toList();
    return report.outcome(thresholds) == Report.Outcome.PASSED;
  }

  private static FailThreshold threshold(String word) {
    return FailThreshold.ALL.stream()
        .filter(threshold -> threshold.word().equals(word))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("--fail-on does not take " + word));
  }

  /** One verdict for each group, in the manifests' order. */
  public List<Verdict> groups() {
    return report.groups().stream().map(Verdict::new).toList();
  }

  /** Why some input gave no verdict. */
  public List<String> errors() {
    return report.errors().stream().map(Report.Failure::message).toList();
  }

  /** The whole report, as {@code -o json} prints it. */
  public String toJson() {
    return OutputFormat.JSON.renderer().toText(report);
  }

  /** The report as the command prints it by default. */
  @Override
  public String toString() {
    return OutputFormat.TEXT.renderer().toText(report)
        + errors().stream()
            .map(error -> "brprep: " + Printable.of(error) + "\n")
            .collect(joining());
  }

  /** What was decided about one group. */
  public static final class Verdict {
    private final GroupResult group;
    private final Outlook outlook;

    private Verdict(GroupResult group) {
      this.group = group;
      this.outlook = group.outlook();
    }

    public String namespace() {
      return group.id().namespace();
    }

    public String name() {
      return group.id().name();
    }

    /** Whether the API server would admit the group. */
    public boolean applyable() {
      return group.applyable();
    }

    /** {@code erroneous}, {@code deviates} or {@code matches-policy}. */
    public String validity() {
      return Words.id(group.validity());
    }

    /** The same as {@link #validity}, in a form that can be compared. */
    public Validity validityLevel() {
      return Validity.valueOf(group.validity().name());
    }

    /** The findings that were not suppressed. */
    public List<Problem> findings() {
      return group.findings().stream()
          .map(PlacedFinding::finding)
          .map(
              found ->
                  new Problem(
                      found.rule().id(),
                      found.severity().id(),
                      found.field().toString(),
                      found.message(),
                      found.remedy()))
          .toList();
    }

    /** The safe steps for the findings of this id, in order, with commands for this group. */
    public List<String> nextSteps(String id) {
      return group.findings().stream()
          .map(PlacedFinding::finding)
          .filter(found -> found.rule().id().equals(id))
          .flatMap(found -> found.next().stream())
          .toList();
    }

    /** The ids of the checks that gave no full answer. */
    public List<String> unchecked() {
      return group.unchecked().stream().map(Unchecked::id).toList();
    }

    /** The worst class among the edits; empty if nothing differs or nothing was compared. */
    public Optional<String> changeClass() {
      return group.changeClass().map(worst -> worst.id());
    }

    /** The same as {@link #changeClass}, in a form that can be compared. */
    public Optional<ChangeClass> changeClassLevel() {
      return group.changeClass().map(worst -> ChangeClass.valueOf(worst.name()));
    }

    /** What the operator will do, in order; empty if nothing restarts or can start yet. */
    public List<Step> steps() {
      return group.plan().stream()
          .flatMap(plan -> plan.steps().stream())
          .map(
              step ->
                  new Step(
                      step.isPromotion() ? Step.Action.PROMOTE : Step.Action.RESTART, step.site()))
          .toList();
    }

    /** The names of the operator's alerts that the steps fire. */
    public List<String> alerts() {
      return group.plan().map(Plan::alertNames).orElse(List.of());
    }

    /** What holds the rollout. */
    public List<Blocker> blockers() {
      return group.plan().stream()
          .flatMap(
              plan ->
                  plan.blockers().stream()
                      .map(
                          each ->
                              new Blocker(Words.id(each.id()), BlockerWords.detail(each, plan))))
          .toList();
    }

    /** The active site now; empty if the group has none, or is not stored yet. */
    public Optional<String> activeSite() {
      return outlook.activeSite();
    }

    /** Whether {@link #activeSite} is only the first candidate of a file with no status. */
    public boolean isActiveSiteAssumed() {
      return outlook.assumed();
    }

    /** The active site once the steps are done; empty if nobody can say, as under Recreate. */
    public Optional<String> activeSiteAfter() {
      return outlook.activeSiteAfter();
    }

    /** Whether the steps stop writes, by a promotion or by a restart of the active site. */
    public boolean interruptsPrimary() {
      return outlook.interruptsPrimary();
    }

    /** Whether something unknown could make the steps differ. It is among {@link #unchecked}. */
    public boolean isPlanInDoubt() {
      return outlook.inDoubt();
    }

    /** The site that is promoted, if one is. With none, see {@link #interruptsPrimary}. */
    public Optional<String> promotes() {
      return group.plan().flatMap(Plan::successor);
    }
  }

  /**
   * One finding.
   *
   * @param severity {@code reject}, {@code defect}, {@code risk} or {@code advice}
   */
  public record Problem(String id, String severity, String field, String message, String remedy) {
    /** The same as {@link #severity}, in a form that can be compared. */
    public Severity severityLevel() {
      return Severity.valueOf(severity.toUpperCase(Locale.ROOT));
    }
  }
}
