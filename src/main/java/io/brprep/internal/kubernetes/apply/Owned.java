package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** An object and who owns its fields, as the API server keeps them. */
record Owned(Shaped object, List<Manager> managers) {
  /**
   * What a forced apply leaves, before defaults and validation.
   *
   * @param conflicts the other managers, each with the fields that only force takes from it
   */
  record Forced(Owned result, List<Manager> conflicts) {}

  /** The server's part of a server-side apply: merge, prune, and hand over what has changed. */
  Forced apply(JsonNode file, String applier) {
    Shaped sent = object.holding(file);
    FieldSet claimed = Fields.setBy(sent);
    Shaped merged = object.holding(Merge.overlay(object, sent));
    Shaped result =
        object.holding(
            Merge.pruned(
                merged,
                fieldsOf(manager -> manager.isApplier(applier)),
                fieldsOf(manager -> !manager.isApplier(applier)).union(claimed)));

    FieldSet changed = Fields.changed(object, result);
    FieldSet lost = changed.union(Fields.removed(object, result));
    List<Manager> conflicts = new ArrayList<>();
    List<Manager> after = new ArrayList<>();
    after.add(Manager.applying(applier, file.path("apiVersion").asText(), claimed));
    for (Manager other : managers) {
      if (!other.isApplier(applier)) {
        conflicts.add(other.owning(other.fields().intersection(changed)));
        after.add(other.owning(other.fields().minus(lost)));
      }
    }
    conflicts.removeIf(other -> other.fields().isEmpty());
    return new Forced(new Owned(result, after), conflicts);
  }

  FieldSet fieldsOf(Predicate<Manager> which) {
    return managers.stream()
        .filter(which)
        .map(Manager::fields)
        .reduce(FieldSet.EMPTY, FieldSet::union);
  }

  /**
   * Rewrites the entries as a client does that takes over from other managers.
   *
   * @param replaced the entries that go
   * @param gained what the applier owns from now on, beside its own
   */
  Owned takenOver(String applier, Predicate<Manager> replaced, FieldSet gained) {
    Predicate<Manager> own = manager -> manager.isApplier(applier);
    String version = object.value().path("apiVersion").asText();
    List<Manager> after = new ArrayList<>();
    after.add(Manager.applying(applier, version, fieldsOf(own).union(gained)));
    managers.stream().filter(own.or(replaced).negate()).forEach(after::add);
    return new Owned(object, after);
  }

  Owned holding(JsonNode value) {
    return new Owned(object.holding(value), managers);
  }
}
