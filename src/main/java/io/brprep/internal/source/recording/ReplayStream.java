package io.brprep.internal.source.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.source.cluster.EventStream;
import io.brprep.internal.source.cluster.GivenObjects;
import io.brprep.internal.source.cluster.Read;
import io.brprep.internal.source.cluster.WatchEvent;
import io.brprep.internal.source.cluster.WatchScope;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;

/** A recorded watch, whose clock runs ahead to each event without waiting. */
final class ReplayStream implements EventStream {
  /** A replay does not look at the very moments at which the live watch did. */
  private static final Duration LEEWAY = Duration.ofSeconds(1);

  /** Past the end only the watch's timeout can happen, so the clock takes long steps. */
  private static final Duration STEP_PAST_THE_END = Duration.ofSeconds(10);

  private static final Duration MOST_PAST_THE_END = Duration.ofDays(1);
  private static final String ENDED = "the recording ends here";

  private final Recording.Watch watch;
  private final Map<WatchScope, Deque<Recording.Event>> recorded = new HashMap<>();
  private final Map<WatchScope, Deque<Recording.Event>> followed = new LinkedHashMap<>();

  private final Map<Read, Deque<Recording.Answer>> answers = new HashMap<>();
  private Instant now;
  private Instant lastChange = Instant.MIN;
  private boolean ended;

  ReplayStream(Recording.Watch watch) {
    this.watch = watch;
    this.now = watch.start();
    for (Recording.Answer each : watch.answers()) {
      answers.computeIfAbsent(each.read(), unused -> new ArrayDeque<>()).add(each);
    }
    for (Recording.Event each : watch.events()) {
      recorded.computeIfAbsent(each.event().scope(), unused -> new ArrayDeque<>()).add(each);
    }
  }

  /** A scope of which nothing was recorded stays silent, which leaves the watch to its reads. */
  @Override
  public void follow(WatchScope scope) {
    followed.putIfAbsent(scope, recorded.getOrDefault(scope, new ArrayDeque<>()));
  }

  @Override
  public List<WatchEvent> next(Duration longest) {

    if (now.isAfter(watch.end().plus(LEEWAY))) {
      return pastTheEnd();
    }

    Instant until = now.plus(longest);
    for (Deque<Recording.Event> events : followed.values()) {
      if (!events.isEmpty()) {
        until = Comparators.min(until, events.element().time());
      }
    }
    now = Comparators.max(now, until);
    List<WatchEvent> due = new ArrayList<>();
    for (Deque<Recording.Event> events : followed.values()) {
      while (!events.isEmpty() && !events.element().time().isAfter(now)) {
        Recording.Event next = events.remove();
        due.add(next.event());
        if (next.event().type() != WatchEvent.Type.LISTED) {
          lastChange = Comparators.max(lastChange, next.time());
        }
      }
    }
    return due;
  }

  /** Silence after the end must not pass for a cluster that stays as it is. */
  private List<WatchEvent> pastTheEnd() {
    if (!ended) {
      ended = true;
      return followed.keySet().stream()
          .map(scope -> WatchEvent.because(scope, WatchEvent.Type.LOST, ENDED))
          .toList();
    }
    now = now.plus(STEP_PAST_THE_END);
    if (now.isAfter(watch.end().plus(MOST_PAST_THE_END))) {
      throw new UnusableException("the recording ends before the watch has an outcome");
    }
    return List.of();
  }

  /**
   * For each read, the answer that the live watch got at this time or next. A watch takes a fresh
   * read for the truth, so an answer from before the latest events would undo those.
   */
  GivenObjects answersNow() {
    Map<Read, Deque<Recording.Answer>> open = ended ? Map.of() : answers;
    return new GivenObjects(Maps.transformValues(open, this::current), Recording::uncovered);
  }

  private Fact<List<JsonNode>> current(Deque<Recording.Answer> inOrder) {
    Instant oldest = Comparators.max(now.minus(LEEWAY), lastChange);
    Recording.Answer answer = inOrder.remove();
    while (!inOrder.isEmpty()
        && (answer.time().isBefore(oldest) || !inOrder.element().time().isAfter(now))) {
      answer = inOrder.remove();
    }
    inOrder.addFirst(answer);
    return answer.objects();
  }

  @Override
  public Instant now() {
    return now;
  }

  @Override
  public Executor reads() {
    return Runnable::run;
  }

  @Override
  public void close() {}
}
