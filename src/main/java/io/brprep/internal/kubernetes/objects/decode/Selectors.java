package io.brprep.internal.kubernetes.objects.decode;

import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.NodeTerm;
import io.brprep.internal.kubernetes.objects.Requirement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Converts label selectors and node selectors. */
final class Selectors {
  private Selectors() {}

  /** Empty if there is no selector, which is not the same as one without requirements. */
  static Optional<List<Requirement>> labels(Cursor selector) {
    if (!selector.exists()) {
      return Optional.empty();
    }
    List<Requirement> all = new ArrayList<>(requirements(selector.field("matchExpressions")));
    selector.field("matchLabels").textMap().forEach((key, value) -> all.add(equal(key, value)));
    return Optional.of(List.copyOf(all));
  }

  static Requirement equal(String key, String value) {
    return new Requirement(key, "In", List.of(value));
  }

  static List<NodeTerm> nodeTerms(Cursor required) {
    return required.field("nodeSelectorTerms").items().stream()
        .map(
            term ->
                new NodeTerm(
                    requirements(term.field("matchExpressions")),
                    requirements(term.field("matchFields"))))
        .toList();
  }

  private static List<Requirement> requirements(Cursor expressions) {
    return expressions.items().stream()
        .map(
            each ->
                new Requirement(
                    each.field("key").textOrEmpty(),
                    each.field("operator").textOrEmpty(),
                    each.field("values").items().stream().map(Cursor::textOrEmpty).toList()))
        .toList();
  }
}
