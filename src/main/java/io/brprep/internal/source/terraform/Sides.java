package io.brprep.internal.source.terraform;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Withheld;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.apply.ClientSideApply;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One object as a provider's attributes give it. A side that the plan lacks is a missing node.
 *
 * @param stored what the cluster has, as far as the plan shows it
 * @param last the manifest that was applied last
 * @param next the manifest that is to be applied, without its unknown values
 * @param unknown the places of those
 * @param sensitive the places that are marked so, on either side
 * @param drifted whether the cluster has a hand edit that {@code stored} lacks
 */
record Sides(
    PlannedObject.Fate fate,
    JsonNode stored,
    JsonNode last,
    JsonNode next,
    Set<FieldPath> unknown,
    Set<FieldPath> sensitive,
    boolean drifted) {
  PlannedObject planned(ResourceChange change, StandIns standIns) {
    if (fate != PlannedObject.Fate.CREATED && !stored.isObject()) {
      throw change.fault("the plan does not show the object as it is");
    }
    boolean applies = fate != PlannedObject.Fate.STAYS && fate != PlannedObject.Fate.DELETED;
    if (applies && !next.isObject() && unknown.isEmpty()) {
      throw change.fault("the plan does not show the object as it will be");
    }
    Set<FieldPath> places = new HashSet<>(applies ? unknown : Set.of());
    List<Gap> gaps = new ArrayList<>();
    if (!places.isEmpty()) {
      gaps.add(new Gap(Gap.Cause.FAILED, describe(unknown), "it is known only after the apply"));
    }
    JsonNode manifest = applies ? withOldValues() : last.isObject() ? last : stored;
    JsonNode before = stored.deepCopy();
    JsonNode after = result(manifest).deepCopy();
    boolean concealed = false;
    if (!sensitive.isEmpty() && (PlannedObject.isGroup(before) || PlannedObject.isGroup(after))) {
      Set<FieldPath> hidden =
          StandIns.placesIn(List.of(last.isObject() ? last : stored, manifest), sensitive);
      gaps.addAll(unjudged(hidden, before, after));
      standIns.conceal(before, hidden);
      standIns.conceal(after, hidden);
      places.addAll(hidden);
      concealed = !hidden.isEmpty();
    }
    return new PlannedObject(
        change.address(),
        fate,
        before,
        concealed ? after : manifest,
        after,
        new Withheld(places, gaps),
        concealed,
        drifted);
  }

  /** Fields that others set stay, and those that the manifest drops go. */
  private JsonNode result(JsonNode manifest) {
    return switch (fate) {
      case STAYS -> stored;
      case CREATED, REPLACED -> manifest;
      case UPDATED -> ClientSideApply.merge(last, manifest, stored);
      case DELETED -> Trees.ABSENT;
    };
  }

  /** An unknown value is taken to stay as it is, so that the rest of the change can be planned. */
  private JsonNode withOldValues() {
    if (!next.isObject()) {
      return last.isObject() ? last : stored;
    }
    JsonNode filled = next.deepCopy();
    for (FieldPath place : unknown) {
      JsonNode old = storedAt(place);
      if (!old.isMissingNode()) {
        Trees.set(filled, place, old.deepCopy());
      }
    }
    return Trees.withoutNulls(filled);
  }

  /** An item with a name, such as a site, may have moved in its list. */
  private JsonNode storedAt(FieldPath place) {
    if (place instanceof FieldPath.Field field) {
      return storedAt(field.parent()).path(field.name());
    }
    if (!(place instanceof FieldPath.Item item)) {
      return stored;
    }
    JsonNode list = storedAt(item.parent());
    Optional<String> name = Cursor.at(Trees.at(next, item)).field("name").text();
    return name.isEmpty()
        ? list.path(item.index())
        : Cursor.at(list).named(name.get()).map(Cursor::node).orElse(Trees.ABSENT);
  }

  /** A sensitive value that stays is unchecked. One that changes is a SKIP. */
  private List<Gap> unjudged(Set<FieldPath> hidden, JsonNode before, JsonNode after) {
    if (hidden.isEmpty() || fate == PlannedObject.Fate.DELETED) {
      return List.of();
    }
    Set<FieldPath> changed =
        Sets.filter(
            hidden,
            place -> !Trees.at(before, place).asText().equals(Trees.at(after, place).asText()));
    return List.of(
        changed.isEmpty()
            ? new Gap(Gap.Cause.NOT_GIVEN, describe(hidden), "a sensitive value is not judged")
            : new Gap(
                Gap.Cause.FAILED,
                describe(changed),
                "a sensitive value changes, and is neither shown nor judged"));
  }

  private static String describe(Set<FieldPath> places) {
    return places.contains(FieldPath.of())
        ? "the whole manifest"
        : Words.few(places.stream().map(FieldPath::toString).toList());
  }

  /** The objects hold secret values, so they are never printed. */
  @Override
  public String toString() {
    return "the sides of a planned object";
  }
}
