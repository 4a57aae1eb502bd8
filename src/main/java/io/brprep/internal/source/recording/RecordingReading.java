package io.brprep.internal.source.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.source.cluster.Read;
import io.brprep.internal.source.cluster.WatchEvent;
import io.brprep.internal.source.cluster.WatchScope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Reads what {@link RecordingWriting} wrote. A missing part is an error, never an empty one. */
final class RecordingReading {
  /** A recording may come from anybody, and these flags go into the commands that are printed. */
  private static final Set<String> FLAGS =
      Set.of("--kubeconfig", "--context", "--cluster", "--server");

  private RecordingReading() {}

  static Recording of(Cursor root) {
    long version =
        root.field("recordingVersion")
            .integer()
            .orElseThrow(() -> new UnusableException("it is no recording; --record makes one"));
    if (version != RecordingWriting.VERSION) {
      throw new UnusableException("it is a recording of version " + version + "; upgrade brprep");
    }

    Map<Resource, Fact<Boolean>> served = new EnumMap<>(Resource.class);
    forEachKnownKind(
        root.field("served"),
        (resource, entry) -> served.put(resource, unlessFailed(entry, () -> isServed(entry))));
    Map<Read, Fact<List<JsonNode>>> answers = new HashMap<>();
    forEachKnownKind(
        root.field("reads"),
        (resource, entry) -> answers.put(read(resource, entry), answer(resource, entry)));
    Cursor cluster = root.field("cluster");
    return new Recording(
        origin(cluster).recorded(time(root.field("recordedAt"))),
        text(cluster.field("namespace")),
        cluster.field("versionOfGroups").text(),
        cluster.field("serverTime").present().map(RecordingReading::time),
        cluster.field("minorVersion").integer().map(Ints::saturatedCast),
        served,
        answers,
        Map.copyOf(
            Maps.transformValues(root.field("standInDigests").fields(), RecordingReading::texts)),
        root.field("watch").present().map(RecordingReading::watch));
  }

  private static ClusterOrigin origin(Cursor cluster) {
    List<ClusterOrigin.Flag> flags = new ArrayList<>();
    cluster
        .field("flags")
        .fields()
        .forEach(
            (name, value) -> {
              if (!FLAGS.contains(name)) {
                throw damaged(value);
              }
              flags.add(new ClusterOrigin.Flag(name, text(value)));
            });
    return new ClusterOrigin(
        text(cluster.field("context")),
        text(cluster.field("server")),
        flags,
        cluster.field("warnings").texts());
  }

  private static Recording.Watch watch(Cursor watch) {
    List<Recording.Event> events = new ArrayList<>();
    forEachKnownKind(
        watch.field("events"),
        (resource, entry) ->
            events.add(new Recording.Event(time(entry.field("time")), event(resource, entry))));
    List<Recording.Answer> answers = new ArrayList<>();
    forEachKnownKind(
        watch.field("reads"),
        (resource, entry) ->
            answers.add(
                new Recording.Answer(
                    time(entry.field("time")), read(resource, entry), answer(resource, entry))));
    return new Recording.Watch(
        time(watch.field("start")), time(watch.field("end")), events, answers);
  }

  private static WatchEvent event(Resource resource, Cursor entry) {
    return new WatchEvent(
        new WatchScope(
            resource,
            entry.field("namespace").textOrEmpty(),
            entry.field("labels").textOrEmpty(),
            entry.field("name").textOrEmpty()),
        word(entry.field("type"), WatchEvent.Type.values()),
        objects(resource, entry),
        entry.field("why").textOrEmpty());
  }

  private static Read read(Resource resource, Cursor entry) {
    return new Read(
        resource,
        entry.field("namespace").textOrEmpty(),
        entry.field("name").present().map(Cursor::textOrEmpty),
        entry.field("labels").textOrEmpty(),
        entry.field("fields").textOrEmpty(),
        entry.field("partial").isTrue());
  }

  private static Fact<List<JsonNode>> answer(Resource resource, Cursor entry) {
    return unlessFailed(entry, () -> objects(resource, entry));
  }

  private static List<JsonNode> objects(Resource resource, Cursor entry) {
    List<JsonNode> objects = new ArrayList<>();
    for (Cursor object : items(entry.field("objects"))) {
      if (!object.node().isObject()) {
        throw damaged(object);
      }
      objects.add(resource == Resource.SECRETS ? SecretSummaries.fromJson(object) : object.node());
    }
    return objects;
  }

  private static boolean isServed(Cursor entry) {
    if (!entry.field("served").node().isBoolean()) {
      throw damaged(entry.field("served"));
    }
    return entry.field("served").isTrue();
  }

  private static <T> Fact<T> unlessFailed(Cursor entry, Supplier<T> value) {
    Cursor failure = entry.field("failure");
    if (!failure.exists()) {
      return Fact.known(value.get());
    }
    Gap.Cause cause =
        word(failure.field("cause"), Gap.Cause.FORBIDDEN, Gap.Cause.UNAUTHORIZED, Gap.Cause.FAILED);
    return Fact.unknown(new Gap(cause, text(failure.field("what")), text(failure.field("why"))));
  }

  /** A later release may record kinds that this one has no use for. */
  private static void forEachKnownKind(Cursor list, BiConsumer<Resource, Cursor> action) {
    for (Cursor entry : items(list)) {
      Resource.ofKind(text(entry.field("kind")))
          .ifPresent(resource -> action.accept(resource, entry));
    }
  }

  @SafeVarargs
  private static <E extends Enum<E>> E word(Cursor place, E... known) {
    for (E each : known) {
      if (place.is(Words.id(each))) {
        return each;
      }
    }
    throw damaged(place);
  }

  static List<Cursor> items(Cursor place) {
    if (!place.node().isArray()) {
      throw damaged(place);
    }
    return place.items();
  }

  private static List<String> texts(Cursor list) {
    return items(list).stream().map(RecordingReading::text).toList();
  }

  static String text(Cursor place) {
    if (!place.node().isTextual()) {
      throw damaged(place);
    }
    return place.textOrEmpty();
  }

  static Instant time(Cursor place) {
    return place.time().orElseThrow(() -> damaged(place));
  }

  private static UnusableException damaged(Cursor place) {
    return new UnusableException("the recording is damaged at " + place.path());
  }
}
