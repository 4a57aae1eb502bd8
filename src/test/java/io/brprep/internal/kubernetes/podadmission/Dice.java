package io.brprep.internal.kubernetes.podadmission;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.document.Documents;
import java.util.List;
import java.util.Random;

/** Seeded choices among pieces of YAML. */
final class Dice {
  private final Random random;

  Dice(int seed) {
    // Neighbouring seeds of java.util.Random begin alike.
    random = new Random(new Random(seed * 7919L).nextLong());
  }

  static ObjectNode yaml(String text) {
    return (ObjectNode) Documents.parse(text).get(0).root();
  }

  boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  String pick(String... choices) {
    return pick(List.of(choices));
  }

  String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
