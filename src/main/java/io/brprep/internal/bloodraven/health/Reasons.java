package io.brprep.internal.bloodraven.health;

import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Collects what speaks against a group's being at rest, and what could not be ruled out. */
final class Reasons {
  private final List<Reason> known = new ArrayList<>();
  private final List<GroupHealth.Unconfirmed> unconfirmed = new ArrayList<>();

  void add(Reason reason) {
    known.add(reason);
  }

  void cannotRuleOut(Reason.Kind kind, Gap gap) {
    unconfirmed.add(new GroupHealth.Unconfirmed(kind, List.of(), gap));
  }

  void cannotRuleOut(Reason.Kind kind, String site, Gap gap) {
    unconfirmed.add(new GroupHealth.Unconfirmed(kind, List.of(site), gap));
  }

  /** Goes on with a fact if it is known. Otherwise this kind of reason cannot be ruled out. */
  <T> void given(Fact<T> fact, Reason.Kind kind, Consumer<T> then) {
    fact.use(then, gap -> cannotRuleOut(kind, gap));
  }

  boolean has(Reason.Kind... kinds) {
    return known.stream().map(Reason::kind).anyMatch(List.of(kinds)::contains);
  }

  List<String> sitesWith(Reason.Kind kind) {
    return known.stream()
        .filter(reason -> reason.kind() == kind)
        .flatMap(reason -> reason.sites().stream())
        .toList();
  }

  GroupHealth health() {
    return new GroupHealth(List.copyOf(known), unconfirmed.stream().distinct().toList());
  }
}
