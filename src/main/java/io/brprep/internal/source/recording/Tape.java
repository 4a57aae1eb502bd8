package io.brprep.internal.source.recording;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.core.Fact;
import io.brprep.internal.source.cluster.GivenObjects;
import io.brprep.internal.source.cluster.Read;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;

/** A recording as it grows. Any thread may add to it. */
final class Tape {
  private final Map<Resource, Fact<Boolean>> served = new ConcurrentSkipListMap<>();
  private final Map<Read, Fact<List<JsonNode>>> answers = new ConcurrentHashMap<>();
  private final GivenObjects known = new GivenObjects(answers, Recording::uncovered);
  private final List<Recording.Event> events = new ArrayList<>();
  private final Map<Read, Deque<Recording.Answer>> watchAnswers = new LinkedHashMap<>();
  private Optional<Instant> serverTime = Optional.empty();
  private Optional<Integer> minorVersion = Optional.empty();
  private Optional<Watching> watching = Optional.empty();

  private record Watching(Instant start, InstantSource clock) {}

  /** The answers from before any watch. */
  GivenObjects known() {
    return known;
  }

  void add(Resource resource, Fact<Boolean> isServed) {
    served.putIfAbsent(resource, isServed);
  }

  synchronized void addServerTime(Instant time) {
    serverTime = Optional.of(serverTime.orElse(time));
  }

  synchronized void addMinorVersion(int version) {
    minorVersion = Optional.of(version);
  }

  /** Notes that a read begins. The consumer takes its answer. */
  synchronized Consumer<Fact<List<JsonNode>>> begin(Read read) {
    if (watching.isEmpty()) {
      return objects -> answers.putIfAbsent(read, objects);
    }
    Instant asked = watching.get().clock().instant();
    return objects -> add(new Recording.Answer(asked, read, objects));
  }

  private synchronized void add(Recording.Answer answer) {
    Deque<Recording.Answer> earlier =
        watchAnswers.computeIfAbsent(answer.read(), unused -> new ArrayDeque<>());
    if (!earlier.isEmpty() && earlier.getLast().objects().equals(answer.objects())) {
      earlier.removeLast();
    }
    earlier.add(answer);
  }

  synchronized void add(Recording.Event event) {
    events.add(event);
  }

  synchronized void beginWatch(InstantSource clock) {
    watching = Optional.of(new Watching(clock.instant(), clock));
  }

  synchronized Recording soFar(
      ClusterOrigin origin,
      String namespace,
      Optional<String> versionOfGroups,
      Map<String, List<String>> standInDigests) {
    List<Recording.Answer> inOrder =
        watchAnswers.values().stream()
            .flatMap(Deque::stream)
            .sorted(Comparator.comparing(Recording.Answer::time))
            .toList();
    return new Recording(
        origin,
        namespace,
        versionOfGroups,
        serverTime,
        minorVersion,
        new TreeMap<>(served),
        Map.copyOf(answers),
        standInDigests,
        watching.map(
            watch ->
                new Recording.Watch(
                    watch.start(), watch.clock().instant(), List.copyOf(events), inOrder)));
  }
}
