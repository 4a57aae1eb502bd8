package io.brprep.internal.kubernetes.podadmission;

import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a namespace asks of a new pod. The API server
 *
 * <ol>
 *   <li>fills in the defaults of the LimitRanges ({@link LimitDefaults}),
 *   <li>holds the result to their bounds ({@link LimitBounds}),
 *   <li>holds it to the Pod Security level ({@link PodSecurityRule}), and
 *   <li>charges it to each ResourceQuota whose scopes cover it ({@link QuotaLedger}).
 * </ol>
 *
 * <p>The server stops at the first step that refuses the pod. A verdict has the refusals of all.
 */
public record NamespaceRules(
    Fact<List<LimitRange>> ranges,
    Fact<List<ResourceQuota>> quotas,
    Fact<SecurityLevel> level,
    ServerVersion server) {

  /**
   * A pod that is created once others are gone.
   *
   * @param leaving as they are stored, with the defaults that they were given then
   */
  public record Replacement(List<PodSpec> leaving, PodSpec next) {}

  /** Whether the namespace is known to have no rule, so that the pod itself does not matter. */
  public boolean admitEverything() {
    return ranges.fold(List::isEmpty, gap -> false)
        && quotas.fold(List::isEmpty, gap -> false)
        && level.fold(SecurityLevel::admitsEverything, gap -> false);
  }

  /** The verdict on each new pod, if they are created one after the other. */
  public List<Verdict> judge(List<Replacement> replacements) {
    Fact<List<LimitDefaults>> orders = ranges.flatMap(LimitDefaults::inEveryOrder);
    List<Verdict> bySize =
        orders.fold(
            known -> judgeSizes(known, replacements),
            // Without the defaults no size is known, so no quota can be judged either.
            gap -> Collections.nCopies(replacements.size(), Verdict.inDoubt(gap)));
    List<Verdict> verdicts = new ArrayList<>();
    for (int i = 0; i < replacements.size(); i++) {
      PodSpec pod = replacements.get(i).next();
      Verdict verdict =
          bySize
              .get(i)
              .and(quotas.fold(known -> Verdict.ADMITTED, Verdict::inDoubt))
              .and(
                  level.fold(known -> PodSecurityRule.judge(known, pod, server), Verdict::inDoubt));
      verdicts.add(pod.unmodelled().isEmpty() || admitEverything() ? verdict : unmodelled(pod));
    }
    return verdicts;
  }

  private List<Verdict> judgeSizes(List<LimitDefaults> orders, List<Replacement> replacements) {
    List<List<Verdict>> byOrder =
        orders.stream().map(order -> judgeSizes(order, replacements)).toList();
    Gap whichOrder = LimitDefaults.disagreement(orders.get(0).ranges());
    return IntStream.range(0, replacements.size())
        .mapToObj(
            i ->
                Verdict.ofOneOf(
                    byOrder.stream().map(verdicts -> verdicts.get(i)).toList(), whichOrder))
        .toList();
  }

  private List<Verdict> judgeSizes(LimitDefaults defaults, List<Replacement> replacements) {
    var ledger = new QuotaLedger(quotas.fold(known -> known, gap -> List.of()));
    List<LimitRange> bounding = ranges.fold(known -> known, gap -> List.of());
    List<Verdict> verdicts = new ArrayList<>();
    for (Replacement replacement : replacements) {
      PodSpec pod = defaults.fill(replacement.next());
      QuotaLedger freed = ledger;
      for (PodSpec old : replacement.leaving()) {
        freed = freed.without(old);
      }
      Verdict verdict = defaults.judge(replacement.next());
      for (LimitRange range : bounding) {
        verdict = verdict.and(LimitBounds.judge(range, pod));
      }
      verdict = verdict.and(freed.judge(pod));
      verdicts.add(verdict);
      ledger = verdict.isRefused() ? freed : freed.with(pod);
    }
    return verdicts;
  }

  private static Verdict unmodelled(PodSpec pod) {
    return Verdict.inDoubt(
        new Gap(
            Gap.Cause.UNTELLING,
            String.join(", ", pod.unmodelled()),
            "brprep does not model how the namespace judges such a pod"));
  }
}
