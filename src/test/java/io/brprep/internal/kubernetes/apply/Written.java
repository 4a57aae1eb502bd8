package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.admission.Bundled;
import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.Consequences;
import io.brprep.internal.bloodraven.group.decode.Groups;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.schema.Defaults;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.testing.Sample;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A live group, with the record of owners that the server would keep as tools write it. Each write
 * comes a minute after the last.
 */
record Written(Sample group, List<Manager> managers) {
  static final Schema SCHEMA = Bundled.schema(Generation.V1_8);
  static final Sample FILE = Sample.good(Generation.V1_8);

  /** For a test in which there is one outcome, or none is worse than another. */
  static final Scale<JsonNode> UNRANKED =
      new Scale<>(object -> object, Comparator.comparingInt(unused -> 0));

  private static final Instant CREATED = Instant.parse("2026-01-01T00:00:00Z");

  /** Created by an update, which owns the defaults too. */
  static Written createdBy(String manager, Sample file) {
    return new Written(new Sample(file.generation(), file.tree().objectNode()), List.of())
        .updatedBy(manager, unused -> file);
  }

  static Written appliedBy(String manager, Sample file) {
    return new Written(file, List.of()).thenAppliedBy(manager, file);
  }

  Written updatedBy(String manager, UnaryOperator<Sample> edit) {
    Sample edited = defaulted(edit.apply(group));
    FieldSet changed = Fields.changed(shaped(group), shaped(edited));
    FieldSet lost = changed.union(Fields.removed(shaped(group), shaped(edited)));
    List<Manager> after = new ArrayList<>();
    managers.forEach(other -> after.add(other.owning(other.fields().minus(lost))));
    after.add(new Manager(manager, false, "", "", now(), changed));
    return new Written(edited, after);
  }

  /** With the annotation that a client-side apply leaves. */
  Written threeWayBy(String manager, Sample file) {
    JsonNode last = ClientSideApply.lastApplied(group.tree()).orElse(MissingNode.getInstance());
    var merged = (ObjectNode) ClientSideApply.apply(last, file.tree(), group.tree());
    merged
        .withObject("/metadata/annotations")
        .put(ClientSideApply.LAST_APPLIED, file.tree().toString());
    return updatedBy(manager, unused -> new Sample(file.generation(), merged));
  }

  Written thenAppliedBy(String manager, Sample file) {
    Owned result = new Owned(shaped(group), managers).apply(shaped(file).value(), manager).result();
    List<Manager> after = new ArrayList<>(result.managers());
    after.set(0, new Manager(manager, true, "", "", now(), after.get(0).fields()));
    return new Written(
        defaulted(new Sample(file.generation(), (ObjectNode) result.object().value())), after);
  }

  JsonNode stored() {
    ObjectNode stored = group.tree().deepCopy();
    ObjectNode metadata = stored.withObjectProperty("metadata");
    ArrayNode entries =
        metadata.put("creationTimestamp", CREATED.toString()).putArray("managedFields");
    for (Manager manager : managers) {
      entries
          .addObject()
          .put("manager", manager.name())
          .put("operation", manager.applies() ? "Apply" : "Update")
          .put("time", manager.time().toString())
          .set("fieldsV1", fieldsV1(manager.fields()));
    }
    return stored;
  }

  Applied next(Sample file) {
    return next(file, new ApplyFlags.Unstated());
  }

  Applied next(Sample file, ApplyFlags flags) {
    return predict(file, stored(), true, flags);
  }

  /** The server refuses an update that moves the first site to another zone. */
  static Applied predict(Sample file, JsonNode stored, boolean live, ApplyFlags flags) {
    String zone = "/spec/sites/0/zone";
    var target =
        new Target(
            SCHEMA,
            List.of("spec"),
            Optional.of(stored),
            live,
            (old, next) -> old.at(zone).equals(next.at(zone)));
    Change.Side before = side(stored);
    Function<JsonNode, Consequences> consequences =
        object -> Consequences.of(Change.between(before, side(object)), before, side(object));
    return Apply.of(file.tree(), target, flags, new Scale<>(consequences, Consequences.GRAVITY));
  }

  static Optional<String> skip(Applied applied) {
    return applied.gap().filter(gap -> gap.cause().isSkip()).map(Gap::describe);
  }

  /** A file with one annotation. */
  static Sample noted(Sample file, String key, String value) {
    return file.with("metadata.annotations", file.tree().objectNode().put(key, value));
  }

  private static Change.Side side(JsonNode group) {
    JsonNode tree = Defaults.apply(SCHEMA, group);
    var id = new ObjectId("ledger-db", "ledger");
    return new Change.Side(
        tree, Groups.from(id, Generation.V1_8.release(), tree, MissingNode.getInstance()));
  }

  private Instant now() {
    return managers.stream()
        .map(manager -> manager.time().plusSeconds(60))
        .max(Comparator.naturalOrder())
        .orElse(CREATED);
  }

  private static Sample defaulted(Sample group) {
    return new Sample(group.generation(), (ObjectNode) Defaults.apply(SCHEMA, group.tree()));
  }

  private static Shaped shaped(Sample group) {
    return ObjectSchema.shaped(SCHEMA, group.tree());
  }

  private static JsonNode fieldsV1(FieldSet set) {
    ObjectNode tree = JsonNodeFactory.instance.objectNode();
    if (set.member() && !set.children().isEmpty()) {
      tree.putObject(".");
    }
    set.children().forEach((step, below) -> tree.set(key(step), fieldsV1(below)));
    return tree;
  }

  private static String key(Step step) {
    if (step instanceof Step.Field field) {
      return "f:" + field.name();
    }
    return step instanceof Step.Keyed item
        ? "k:" + item.keys()
        : "v:" + ((Step.Element) step).value();
  }
}
