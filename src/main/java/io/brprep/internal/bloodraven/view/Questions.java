package io.brprep.internal.bloodraven.view;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What one view was asked and could not answer or, added up, what a round has to read. */
final class Questions {
  /**
   * Past this many parts, one list of the whole is kinder to the server. Before Kubernetes 1.31, or
   * on an old etcd, it goes through every object to select a few.
   */
  private static final int MOST_PARTS = 32;

  private final Map<Topic<?, ?>, Keys<?, ?>> byTopic = new LinkedHashMap<>();

  /** For each whole, how many of the views that were added ask for parts of it. */
  private final Multiset<Topic<Topic.Whole, ?>> askers = HashMultiset.create();

  private record Keys<K, V>(Topic<K, V> topic, Set<K> keys) {
    void addTo(Questions others) {
      keys.forEach(key -> others.add(topic, key));
    }

    /** Every key gets an answer, so that no question is put twice and the rounds come to an end. */
    Consumer<Answers> start(Reads reads) {
      Supplier<Map<K, Fact<V>>> read = topic.start(keys, reads);
      return answers -> {
        Map<K, Fact<V>> found = read.get();
        answers.add(
            topic,
            Maps.asMap(
                keys, key -> found.getOrDefault(key, Fact.unknown(Gap.unread(topic.what())))));
      };
    }
  }

  @SuppressWarnings("unchecked") // the keys of a topic are stored under that very topic
  <K, V> void add(Topic<K, V> topic, K key) {
    ((Keys<K, V>)
            byTopic.computeIfAbsent(topic, unused -> new Keys<>(topic, new LinkedHashSet<>())))
        .keys()
        .add(key);
  }

  void addAll(Questions ofOneView) {
    ofOneView.byTopic.values().forEach(keys -> keys.addTo(this));
    ofOneView.byTopic.keySet().stream()
        .flatMap(topic -> topic.whole().stream())
        .distinct()
        .forEach(askers::add);
  }

  boolean isEmpty() {
    return byTopic.isEmpty();
  }

  /** Reads them all side by side. The lists start first, so that the many gets fill their time. */
  void read(Reads reads, Answers into) {
    widen();
    List<Consumer<Answers>> underWay =
        byTopic.values().stream()
            .sorted(Comparator.comparing(keys -> keys.topic().readsByName()))
            .map(keys -> keys.start(reads))
            .toList();
    underWay.forEach(read -> read.accept(into));
  }

  /** Lists for each group would grow with the number of groups, so several share the whole. */
  private void widen() {
    for (Keys<?, ?> part : List.copyOf(byTopic.values())) {
      part.topic()
          .whole()
          .filter(whole -> askers.count(whole) > 1 || part.keys().size() > MOST_PARTS)
          .ifPresent(whole -> add(whole, Topic.Whole.CLUSTER));
    }
    Set<Topic<?, ?>> asked = Set.copyOf(byTopic.keySet());
    byTopic.keySet().removeIf(topic -> topic.whole().filter(asked::contains).isPresent());
  }
}
