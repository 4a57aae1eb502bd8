package io.brprep.internal.bloodraven.admission.crd;

import static java.util.stream.Collectors.joining;

import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import io.brprep.internal.kubernetes.schema.Constraint;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.internal.kubernetes.schema.Visit;
import io.brprep.internal.kubernetes.schema.Walker;
import java.util.List;
import java.util.Optional;

/** Asks that a value fit all, any, one or none of several schemas. */
record Combination(Kind kind, List<Schema> choices) implements Constraint {
  /** The ways to combine, by their keywords. */
  enum Kind {
    ALL("allOf"),
    ANY("anyOf"),
    ONE("oneOf"),
    NONE("not");

    private final String keyword;

    Kind(String keyword) {
      this.keyword = keyword;
    }

    String keyword() {
      return keyword;
    }
  }

  @Override
  public void check(Visit visit) {
    List<Walker.Result> results =
        choices.stream().map(each -> Walker.walk(each, visit.value(), Optional.empty())).toList();
    List<Finding> faults = results.stream().flatMap(each -> each.rejections().stream()).toList();
    List<Walker.Result> unrefused =
        results.stream().filter(each -> each.rejections().isEmpty()).toList();
    long fitting = unrefused.stream().filter(each -> each.skipped().isEmpty()).count();

    if (kind == Kind.ALL) {
      faults.forEach(visit::refuse);
    } else if (kind != Kind.NONE && unrefused.isEmpty()) {
      refuse(
          visit,
          "fits none of the allowed forms: "
              + faults.stream().map(Finding::message).distinct().collect(joining("; ")));
    } else if (kind == Kind.ONE && fitting > 1) {
      refuse(visit, "fits " + fitting + " forms, and may fit only one");
    } else if (kind == Kind.NONE && fitting > 0) {
      refuse(visit, "has a form that the definition forbids");
    }
    // A choice with a skipped check may or may not fit.
    if (kind != Kind.ANY || fitting == 0) {
      unrefused.forEach(each -> each.skipped().forEach(gap -> visit.skip(gap.what(), gap.why())));
    }
  }

  private static void refuse(Visit visit, String fault) {
    visit.refuse(Rule.INVALID_VALUE.about(visit.value().path(), fault));
  }
}
