package io.brprep.internal.kubernetes.apply;

import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Words;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Chooses one of several outcomes.
 *
 * <ol>
 *   <li>If they agree, it is the likeliest.
 *   <li>Otherwise it is the gravest, with a gap that says so. Deleting the object is gravest of
 *       all.
 *   <li>A refusal stores nothing, and stops a pipeline. So the file is refused only if the
 *       likeliest outcome is a refusal, and not because a former tool would now meet a conflict.
 * </ol>
 */
final class WorstCase<E> {
  private final Comparator<Weighed<E>> gravity;
  private final List<Weighed<E>> all;
  private final Weighed<E> likeliest;

  private record Weighed<E>(Outcome outcome, E effect, boolean admitted) {
    Applied applied() {
      return outcome.applied();
    }

    boolean recreates() {
      return applied().recreation().isPresent();
    }

    boolean agreesWith(Weighed<E> other) {
      return admitted == other.admitted
          && recreates() == other.recreates()
          && (!admitted || effect.equals(other.effect));
    }
  }

  private WorstCase(List<Outcome> outcomes, Submission submission, Scale<E> scale) {
    this.gravity =
        Comparator.<Weighed<E>, Boolean>comparing(Weighed::recreates)
            .thenComparing(Weighed::effect, scale.gravity());
    this.all =
        outcomes.stream()
            .map(
                outcome ->
                    new Weighed<>(
                        outcome,
                        scale.effectOf().apply(outcome.applied().object()),
                        submission.isAdmitted(outcome.applied())))
            .toList();
    this.likeliest = all.get(0);
  }

  /** The outcome to plan with, of these with the likeliest first. */
  static <E> Applied of(List<Outcome> outcomes, Submission submission, Scale<E> scale) {
    return outcomes.size() == 1
        ? outcomes.get(0).applied()
        : new WorstCase<>(outcomes, submission, scale).chosen();
  }

  private Applied chosen() {
    Weighed<E> worstPlausible = worst(each -> !each.outcome().isFarFetched());
    Weighed<E> worstOfAll = worst(each -> true);
    Weighed<E> worst =
        gravity.compare(worstOfAll, worstPlausible) > 0 ? worstOfAll : worstPlausible;
    List<Weighed<E>> differing = all.stream().filter(each -> !each.agreesWith(likeliest)).toList();
    List<Weighed<E>> counted =
        differing.stream()
            .filter(each -> !each.outcome().isFarFetched() || each.equals(worst))
            .toList();
    if (counted.isEmpty()) {
      return differing.isEmpty()
          ? likeliest.applied()
          : likeliest.applied().with(aside(differing.get(0).outcome().assumption().orElseThrow()));
    }
    Applied planned = worst.applied().with(disagreement(counted, worst));
    return likeliest.applied().passOver().map(planned::with).orElse(planned);
  }

  /** Of equally grave outcomes, the likelier. */
  private Weighed<E> worst(Predicate<Weighed<E>> which) {
    Weighed<E> worst = likeliest;
    for (Weighed<E> each : all) {
      boolean eligible = each.admitted() == likeliest.admitted() || each.recreates();
      if (eligible && which.test(each) && gravity.compare(each, worst) > 0) {
        worst = each;
      }
    }
    return worst;
  }

  private Gap disagreement(List<Weighed<E>> differing, Weighed<E> worst) {
    List<Weighed<E>> otherTools =
        differing.stream().filter(each -> each.outcome().assumption().isEmpty()).toList();
    if (otherTools.isEmpty()) {
      Outcome.Assumption assumption = differing.get(0).outcome().assumption().orElseThrow();
      return new Gap(
          Gap.Cause.FAILED,
          "--applied-by cannot settle this; " + assumption.lookAt(),
          "the result depends on " + assumption.unseen() + ", so the worst is planned");
    }
    List<String> tools =
        Stream.concat(Stream.of(likeliest), otherTools.stream())
            .map(each -> nameOf(each) + (each.admitted() ? "" : " (refused)"))
            .distinct()
            .toList();
    return new Gap(
        Gap.Cause.FAILED,
        "say which delivers it with --applied-by",
        "there are signs of %s, whose results differ, so that of %s is planned"
            .formatted(String.join(" and ", tools), nameOf(worst)));
  }

  private static Gap aside(Outcome.Assumption assumption) {
    return new Gap(
        Gap.Cause.NOT_GIVEN,
        assumption.lookAt(),
        "more may change, at no greater cost; that depends on " + assumption.unseen());
  }

  private static String nameOf(Weighed<?> weighed) {
    ApplyMethod method = weighed.applied().method();
    return method
        .tool()
        .map(Tool::id)
        .orElseGet(() -> "field manager " + Words.quote(method.fieldManager().orElseThrow()));
  }
}
