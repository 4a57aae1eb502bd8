package io.brprep.internal.assess.check;

import io.brprep.internal.core.Fact;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Unchecked;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Collects what one check finds, and what it could not see. Only silence on both is a pass. */
final class Findings {
  private final Rule rule;
  private final List<Finding> found = new ArrayList<>();
  private final List<Gap> gaps = new ArrayList<>();
  private Optional<String> settlement = Optional.empty();

  Findings(Rule rule) {
    this.rule = rule;
  }

  void add(FieldPath field, String message) {
    found.add(rule.at(field, message));
  }

  void add(FieldPath field, String message, String remedy) {
    found.add(rule.at(field, message).withRemedy(remedy));
  }

  void add(FieldPath field, String message, List<String> next, Optional<String> commonCause) {
    found.add(rule.at(field, message).withNext(next).withCommonCause(commonCause));
  }

  /** Adds a finding whose message begins with its field. */
  void about(FieldPath field, String fault) {
    found.add(rule.about(field, fault));
  }

  void about(FieldPath field, String fault, Optional<String> remedy) {
    found.add(rule.about(field, fault).withRemedy(remedy.orElse(rule.remedy())));
  }

  /** Goes on with a fact if it is known, and otherwise records that it was not. */
  <T> void given(Fact<T> fact, Consumer<T> then) {
    fact.use(then, this::cannotTell);
  }

  void cannotTell(Gap gap) {
    gaps.add(gap);
  }

  /** Says how the user can find out what the check cannot, before waiving it. */
  void settleBy(String step) {
    settlement = Optional.of(step + ", and then pass --ignore " + rule.id());
  }

  List<Finding> found() {
    return found.isEmpty() ? List.of() : found.stream().distinct().toList();
  }

  /** What was found. That nothing was is known only if all could be seen. */
  Fact<List<Finding>> asFact() {
    return found.isEmpty() && !gaps.isEmpty() ? Fact.unknown(gaps.get(0)) : Fact.known(found());
  }

  Optional<Unchecked> unchecked() {
    if (gaps.isEmpty()) {
      return Optional.empty();
    }
    Unchecked entry = Unchecked.of(rule, gaps);
    return Optional.of(settlement.map(entry::adding).orElse(entry));
  }
}
