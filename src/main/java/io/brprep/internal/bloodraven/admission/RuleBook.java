package io.brprep.internal.bloodraven.admission;

import io.brprep.internal.core.Rule;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.schema.Constraint;
import io.brprep.internal.kubernetes.schema.Visit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Collects constraints under the places where the server attaches them. */
final class RuleBook {
  static final String ROOT = "";
  static final String SITE = "spec.sites[]";
  static final String PROFILE = "spec.backup.profiles[]";

  private final Map<String, List<Constraint>> byPlace = new HashMap<>();

  void at(String place, Constraint constraint) {
    byPlace.computeIfAbsent(place, unused -> new ArrayList<>()).add(constraint);
  }

  /** A rule that applies only where the value replaces a stored one, which it is also given. */
  void onUpdate(String place, BiConsumer<Visit, Cursor> rule) {
    at(place, visit -> visit.stored().ifPresent(stored -> rule.accept(visit, stored)));
  }

  /** A rule about the fields of one object. */
  void require(String place, Predicate<Cursor> holds, String otherwise) {
    at(
        place,
        visit -> {
          if (!holds.test(visit.value())) {
            contradicts(visit, visit.value(), otherwise);
          }
        });
  }

  static void contradicts(Visit visit, Cursor culprit, String fault) {
    visit.refuse(Rule.CROSS_FIELD.about(culprit.path(), fault));
  }

  Map<String, List<Constraint>> byPlace() {
    return byPlace;
  }
}
