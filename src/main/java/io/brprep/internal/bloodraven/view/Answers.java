package io.brprep.internal.bloodraven.view;

import io.brprep.internal.core.Fact;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What a run has read of a cluster so far. It grows between the rounds, and never within one. */
final class Answers {
  private final Map<Topic<?, ?>, Map<?, ?>> byTopic = new HashMap<>();

  /** Empty if the question has not been put to the cluster yet. */
  <K, V> Optional<Fact<V>> to(Topic<K, V> topic, K key) {
    return Optional.ofNullable(on(topic).get(key));
  }

  @SuppressWarnings("unchecked") // only add() stores a map, and under a topic of its own types
  <K, V> Map<K, Fact<V>> on(Topic<K, V> topic) {
    return (Map<K, Fact<V>>) byTopic.getOrDefault(topic, Map.of());
  }

  <K, V> void add(Topic<K, V> topic, Map<K, Fact<V>> more) {
    Map<K, Fact<V>> all = new HashMap<>(on(topic));
    all.putAll(more);
    byTopic.put(topic, all);
  }
}
