package io.brprep.internal.kubernetes.apply;

import static io.brprep.testing.Sample.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.release.Generation;
import java.util.Random;

/**
 * The edits that a team makes from day to day, at random. They touch few fields, so that tools and
 * people meet in them, and the server admits every mixture of them.
 */
final class TeamEdits {
  private final Generation generation;
  private final Random random;

  TeamEdits(Generation generation, Random random) {
    this.generation = generation;
    this.random = random;
  }

  /** A copy with up to this many edits. */
  ObjectNode edited(JsonNode group, int most) {
    ObjectNode copy = group.deepCopy();
    for (int edits = random.nextInt(most + 1); edits > 0; edits--) {
      edit(copy.withObjectProperty("spec"));
    }
    return copy;
  }

  private void edit(ObjectNode spec) {
    switch (random.nextInt(10)) {
      case 0, 1 -> spec.put("image", "mysql:9.7." + (1 + random.nextInt(9)));
      case 2, 3, 4 -> setting(spec);
      case 5 -> setting((ObjectNode) spec.path("sites").get(random.nextInt(2)));
      case 6 -> setOrRemove(spec, "failoverCooldown", "10m", "20m");
      case 7 ->
          setOrRemove(
              spec,
              "updateStrategy",
              generation.either("Recreate", "{type: Recreate}"),
              generation.either("OrderedUpdate", "{type: OrderedUpdate}"));
      case 8 ->
          setOrRemove(spec, "extraContainers", "[{name: a, image: a}]", "[{name: b, image: b}]");
      default ->
          spec.withObjectProperty("dns")
              .put(generation.either("ttl", "ttlSeconds"), 20L + random.nextInt(3));
    }
  }

  private void setting(ObjectNode parent) {
    ObjectNode settings = parent.withObjectProperty("mysqlConf");
    setOrRemove(
        settings, random.nextBoolean() ? "max_connections" : "wait_timeout", "'700'", "'900'");
    if (settings.isEmpty()) {
      parent.remove("mysqlConf");
    }
  }

  private void setOrRemove(ObjectNode parent, String field, String one, String other) {
    if (parent.has(field) && random.nextBoolean()) {
      parent.remove(field);
    } else {
      parent.set(field, yaml(random.nextBoolean() ? one : other));
    }
  }
}
