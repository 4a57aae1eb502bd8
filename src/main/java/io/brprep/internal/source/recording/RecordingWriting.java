package io.brprep.internal.source.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Version;
import io.brprep.internal.core.Words;
import io.brprep.internal.source.cluster.Read;
import io.brprep.internal.source.cluster.WatchEvent;
import io.brprep.internal.source.cluster.WatchScope;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A recording as JSON. Users keep these files, so docs/recording.schema.json fixes the keys. */
final class RecordingWriting {
  static final int VERSION = 1;

  private static final Comparator<Read> BY_SUBJECT =
      Comparator.comparing(Read::resource).thenComparing(Read::toString);

  private RecordingWriting() {}

  static ObjectNode of(Recording recording) {
    ClusterOrigin origin = recording.origin();
    ObjectNode root =
        JsonNodeFactory.instance
            .objectNode()
            .put("recordingVersion", VERSION)
            .put("brprepVersion", Version.NUMBER)
            .put("recordedAt", origin.recordedAt().orElseThrow().toString());
    ObjectNode cluster =
        root.putObject("cluster")
            .put("context", origin.context())
            .put("server", origin.server())
            .put("namespace", recording.namespace());
    recording.versionOfGroups().ifPresent(version -> cluster.put("versionOfGroups", version));
    recording.serverTime().ifPresent(time -> cluster.put("serverTime", time.toString()));
    recording.minorVersion().ifPresent(version -> cluster.put("minorVersion", version));
    ObjectNode flags = cluster.putObject("flags");
    origin.flags().forEach(flag -> flags.put(flag.name(), flag.value()));
    origin.warnings().forEach(cluster.putArray("warnings")::add);

    ArrayNode served = root.putArray("served");
    recording
        .served()
        .forEach(
            (resource, answer) -> {
              ObjectNode entry = served.addObject().put("kind", resource.kind());
              answer.use(known -> entry.put("served", known), gap -> gap(gap, entry));
            });
    ArrayNode reads = root.putArray("reads");
    recording.answers().entrySet().stream()
        .sorted(Map.Entry.comparingByKey(BY_SUBJECT))
        .forEach(answer -> answer(answer.getKey(), answer.getValue(), reads.addObject()));
    ObjectNode standIns = root.putObject("standInDigests");
    recording
        .standInDigests()
        .forEach((file, digests) -> digests.forEach(standIns.putArray(file)::add));
    recording.watch().ifPresent(watch -> watch(watch, root.putObject("watch")));
    return root;
  }

  private static void watch(Recording.Watch watch, ObjectNode into) {
    into.put("start", watch.start().toString()).put("end", watch.end().toString());
    ArrayNode events = into.putArray("events");
    for (Recording.Event each : watch.events()) {
      WatchEvent event = each.event();
      WatchScope scope = event.scope();
      ObjectNode entry =
          events
              .addObject()
              .put("time", each.time().toString())
              .put("type", Words.id(event.type()))
              .put("kind", scope.resource().kind());
      putUnlessEmpty(entry, "namespace", scope.namespace());
      putUnlessEmpty(entry, "labels", scope.labels());
      putUnlessEmpty(entry, "name", scope.name());
      putUnlessEmpty(entry, "why", event.why());
      objects(event.objects(), entry);
    }
    ArrayNode reads = into.putArray("reads");
    for (Recording.Answer each : watch.answers()) {
      answer(each.read(), each.objects(), reads.addObject().put("time", each.time().toString()));
    }
  }

  private static void answer(Read read, Fact<List<JsonNode>> answer, ObjectNode into) {
    into.put("kind", read.resource().kind());
    putUnlessEmpty(into, "namespace", read.namespace());
    read.name().ifPresent(name -> into.put("name", name));
    putUnlessEmpty(into, "labels", read.labels());
    putUnlessEmpty(into, "fields", read.fields());
    if (read.partial()) {
      into.put("partial", true);
    }
    answer.use(objects -> objects(objects, into), gap -> gap(gap, into));
  }

  private static void objects(List<JsonNode> objects, ObjectNode into) {
    ArrayNode list = into.putArray("objects");
    objects.forEach(object -> list.add(SecretSummaries.toJson(object)));
  }

  private static void gap(Gap gap, ObjectNode into) {
    into.putObject("failure")
        .put("cause", Words.id(gap.cause()))
        .put("what", gap.what())
        .put("why", gap.why());
  }

  private static void putUnlessEmpty(ObjectNode into, String name, String value) {
    if (!value.isEmpty()) {
      into.put(name, value);
    }
  }
}
