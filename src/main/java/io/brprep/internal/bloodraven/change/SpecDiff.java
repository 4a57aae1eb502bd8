package io.brprep.internal.bloodraven.change;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.brprep.internal.bloodraven.admission.Bundled;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Setting;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.schema.Defaults;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.internal.kubernetes.schema.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Compares two defaulted specs by value: {@code 5m} equals {@code 300s}, and sites pair by name.
 * Where the operator goes by spelling or by a block's mere presence, so does this.
 */
final class SpecDiff {
  private static final Set<String> PAIRED_BY_NAME =
      Set.of("spec.sites", "spec.backup.profiles", "spec.backup.schedules");
  private static final Set<String> SETTINGS = Set.of("spec.mysqlConf", "spec.sites[].mysqlConf");
  private static final JsonNode ABSENT = MissingNode.getInstance();
  private static final FieldPath PITR = FieldPath.of("spec", "backup", "pitr");

  private final Generation generation;
  private final List<Edit> edits = new ArrayList<>();

  /** Where a comparison stands. */
  private record At(FieldPath path, Optional<FieldPath> block, String item) {
    At field(String name) {
      return new At(path.field(name), block, item);
    }

    At inOneSideOnly() {
      return new At(path, block.or(() -> Optional.of(path)), item);
    }
  }

  /** What pairs two items. Operator 1.6 admits twins, and those pair in their order. */
  private record Identity(String name, int occurrence) {}

  private SpecDiff(Generation generation) {
    this.generation = generation;
  }

  static List<Edit> between(Generation generation, JsonNode stored, JsonNode proposal) {
    var diff = new SpecDiff(generation);
    diff.compare(
        Bundled.schema(generation).at("spec"),
        new At(FieldPath.of("spec"), Optional.empty(), ""),
        stored.path("spec"),
        proposal.path("spec"));
    return diff.edits;
  }

  private void compare(Schema schema, At at, JsonNode before, JsonNode after) {
    if (before.equals(after)) {
      return;
    }
    if (schema.type() == Type.OBJECT
        && !schema.is(Schema.Trait.OPEN)
        && both(before, after, JsonNode::isObject)) {
      boolean inBoth = before.isObject() && after.isObject();
      int earlier = edits.size();
      compareObjects(schema, inBoth ? at : at.inOneSideOnly(), before, after);
      if (!inBoth && edits.size() == earlier && presenceIsHashed(at.path())) {
        add(at, true, before, after);
      }
    } else if (PAIRED_BY_NAME.contains(at.path().shape())
        && both(before, after, JsonNode::isArray)) {
      compareByName(schema, at, before, after);
    } else if (!meaning(schema, at, before).equals(meaning(schema, at, after))) {
      add(at, true, before, after);
    }
  }

  private boolean presenceIsHashed(FieldPath block) {
    return generation == Generation.V1_6 && block.equals(PITR);
  }

  private void compareObjects(Schema schema, At at, JsonNode stored, JsonNode proposed) {
    JsonNode before = orDefaults(schema, stored);
    JsonNode after = orDefaults(schema, proposed);
    UnaryOperator<String> key =
        SETTINGS.contains(at.path().shape()) && !hasTwins(before) && !hasTwins(after)
            ? Setting::normalize
            : name -> name;
    Map<String, String> namesBefore = names(before, key);
    Map<String, String> namesAfter = names(after, key);
    Map<String, String> names = new TreeMap<>(namesBefore);
    names.putAll(namesAfter);
    names.forEach(
        (each, name) -> {
          JsonNode was = before.path(namesBefore.getOrDefault(each, name));
          JsonNode now = after.path(name);
          Optional<Schema> field = schema.field(name);
          if (schema.element().isPresent() && was.isMissingNode() != now.isMissingNode()) {
            add(at.field(name), true, was, now); // in a map, even an empty value is an entry
          } else if (field.isPresent()) {
            compare(field.get(), at.field(name), was, now);
          } else if (!was.equals(now)) {
            add(at.field(name), false, was, now);
          }
        });
  }

  private void compareByName(Schema schema, At at, JsonNode before, JsonNode after) {
    Map<Identity, Integer> was = positions(before);
    Map<Identity, Integer> now = positions(after);
    now.forEach(
        (identity, index) -> {
          var item = new At(at.path().item(index), Optional.empty(), identity.name());
          Integer old = was.get(identity);
          if (old == null) {
            add(item, true, ABSENT, after.get(index));
            addUndeclared(schema.item(), item, after.get(index));
          } else {
            compare(schema.item(), item, before.get(old), after.get(index));
          }
        });
    was.forEach(
        (identity, index) -> {
          if (!now.containsKey(identity)) {
            add(
                new At(at.path().item(index), Optional.empty(), identity.name()),
                true,
                before.get(index),
                ABSENT);
          }
        });
    if (at.path().equals(Group.SITES) && !kept(was, now).equals(kept(now, was))) {
      add(at, true, before, after);
    }
  }

  /** A new item is one edit, but a field in it that brprep does not know still ranks worst. */
  private void addUndeclared(Schema schema, At at, JsonNode item) {
    var inside = new SpecDiff(generation);
    inside.compare(schema, at, JsonNodeFactory.instance.objectNode(), item);
    inside.edits.stream().filter(edit -> !edit.declared()).forEach(edits::add);
  }

  private void add(At at, boolean declared, JsonNode before, JsonNode after) {
    edits.add(
        new Edit(at.path(), at.block().orElse(at.path()), at.item(), declared, before, after));
  }

  /** The operator treats an absent block as one with all its defaults. */
  private static JsonNode orDefaults(Schema schema, JsonNode block) {
    return block.isObject() ? block : Defaults.apply(schema, JsonNodeFactory.instance.objectNode());
  }

  /** A value as the operator decodes it. Empty text and lists are as good as absent. */
  private static Object meaning(Schema schema, At at, JsonNode value) {
    Cursor cursor = Cursor.at(value);
    Optional<?> parsed = Optional.empty();
    if (schema.is(Schema.Trait.DURATION)) {
      parsed = cursor.duration();
    } else if (schema.is(Schema.Trait.QUANTITY)) {
      if (HashedQuantity.isHashed(at.path())) {
        return HashedQuantity.fingerprint(value.asText());
      }
      parsed = cursor.quantity();
    } else if (schema.is(Schema.Trait.TIME)) {
      parsed = cursor.time();
    } else if (cursor.is("") || (value.isArray() && value.isEmpty())) {
      return ABSENT;
    } else if (schema.is(Schema.Trait.SET) && value.isArray()) {
      return value.valueStream().collect(toSet());
    }
    return parsed.isPresent() ? parsed.get() : value;
  }

  private static boolean both(JsonNode one, JsonNode other, Predicate<JsonNode> test) {
    return (one.isMissingNode() || test.test(one)) && (other.isMissingNode() || test.test(other));
  }

  private static Map<Identity, Integer> positions(JsonNode list) {
    Map<Identity, Integer> positions = new LinkedHashMap<>();
    Map<String, Integer> seen = new HashMap<>();
    for (int i = 0; i < list.size(); i++) {
      String name = list.path(i).path("name").asText();
      positions.put(new Identity(name, seen.merge(name, 1, Integer::sum)), i);
    }
    return positions;
  }

  private static Map<String, String> names(JsonNode object, UnaryOperator<String> key) {
    Map<String, String> names = new HashMap<>();
    object
        .propertyStream()
        .map(Map.Entry::getKey)
        .sorted()
        .forEach(name -> names.put(key.apply(name), name));
    return names;
  }

  /** A key in two spellings. They then pair as written, so that neither hides the other's edit. */
  private static boolean hasTwins(JsonNode settings) {
    return names(settings, Setting::normalize).size() < settings.size();
  }

  private static List<Identity> kept(Map<Identity, Integer> these, Map<Identity, Integer> others) {
    return these.keySet().stream().filter(others::containsKey).toList();
  }
}
