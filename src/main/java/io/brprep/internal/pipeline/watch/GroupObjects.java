package io.brprep.internal.pipeline.watch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.change.ChangeDigest;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.SiteId;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.bloodraven.group.decode.SiteObjects;
import io.brprep.internal.bloodraven.group.decode.StoredGroup;
import io.brprep.internal.bloodraven.progress.Lookups;
import io.brprep.internal.bloodraven.progress.Observation;
import io.brprep.internal.bloodraven.progress.WorkMarks;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** The latest that is known of one group's objects, from its events and from fresh reads. */
final class GroupObjects {
  private final Latest<Observation.Stored> stored = new Latest<>(GroupObjects::stored);
  private final Latest<SiteDeployment> deployments = new Latest<>(SiteObjects::deployment);
  private final Latest<SitePod> pods = new Latest<>(SiteObjects::pod);
  private final Map<Resource, Latest<?>> kinds =
      Map.of(Resource.GROUPS, stored, Resource.DEPLOYMENTS, deployments, Resource.PODS, pods);
  private Lookups lookups = Lookups.UNREAD;

  /** The group that an object of one of the three kinds belongs to. */
  static Optional<ObjectId> ownerOf(Resource resource, JsonNode object) {
    ObjectId id = ObjectId.of(object);
    return resource == Resource.GROUPS
        ? Optional.of(id)
        : SiteId.of(id.namespace(), Cursor.at(object).get("metadata.labels").textMap())
            .map(SiteId::group);
  }

  static Optional<Observation.Stored> stored(JsonNode object) {
    StoredGroup decoded = StoredGroup.decode(object);
    return Optional.of(
        new Observation.Stored(
            decoded.group(),
            ChangeDigest.ofSpec(decoded.tree().path("spec")),
            WorkMarks.of(object)));
  }

  /** Whether each kind has been listed. */
  boolean isKnown() {
    return kinds.values().stream().allMatch(kind -> kind.listed);
  }

  Observation observation() {
    return new Observation(
        stored.values().stream().findFirst(), deployments.values(), pods.values(), lookups);
  }

  void listed(Resource resource, List<JsonNode> objects) {
    Latest<?> kind = kind(resource);
    kind.byName.keySet().retainAll(objects.stream().map(GroupObjects::name).collect(toSet()));
    objects.forEach(object -> kind.take(object, true));
    kind.listed = true;
  }

  void changed(Resource resource, JsonNode object, boolean exists) {
    kind(resource).take(object, exists);
  }

  void readBegins() {
    kinds.values().forEach(kind -> kind.sinceReadBegan.clear());
  }

  /**
   * Takes in a fresh read, but for what the events since its beginning have outdated.
   *
   * @return false if an event told of an object that the read does not have: that may be a new
   *     object or a late event, and only another read can tell
   */
  boolean read(FreshRead read) {
    lookups = read.lookups();
    boolean conclusive = true;
    for (Map.Entry<Resource, List<JsonNode>> list : read.objects().entrySet()) {
      conclusive &= kind(list.getKey()).replace(list.getValue());
    }
    return conclusive;
  }

  private Latest<?> kind(Resource resource) {
    return requireNonNull(kinds.get(resource));
  }

  private static String name(JsonNode object) {
    return object.at("/metadata/name").asText();
  }

  /** The versions of one kind of object rise with time. One that is no number counts as 0. */
  private static long version(JsonNode object) {
    return object.at("/metadata/resourceVersion").asLong();
  }

  /** The value is empty for an object that has been deleted or has finished. */
  private record Versioned<T>(long version, Optional<T> value) {}

  private static final class Latest<T> {
    private final Function<JsonNode, Optional<T>> decode;
    private final Map<String, Versioned<T>> byName = new TreeMap<>();
    private final Set<String> sinceReadBegan = new HashSet<>();
    private boolean listed;

    Latest(Function<JsonNode, Optional<T>> decode) {
      this.decode = decode;
    }

    List<T> values() {
      return byName.values().stream().flatMap(each -> each.value().stream()).toList();
    }

    void take(JsonNode object, boolean exists) {
      if (!isOutdated(object)) {
        put(object, exists);
        sinceReadBegan.add(name(object));
      }
    }

    boolean replace(List<JsonNode> objects) {
      Set<String> found = objects.stream().map(GroupObjects::name).collect(toSet());
      byName.keySet().retainAll(sinceReadBegan);
      objects.stream().filter(object -> !isOutdated(object)).forEach(object -> put(object, true));
      listed = true;
      return byName.entrySet().stream()
          .allMatch(each -> found.contains(each.getKey()) || each.getValue().value().isEmpty());
    }

    private boolean isOutdated(JsonNode object) {
      Versioned<T> known = byName.get(name(object));
      return known != null && known.version() > version(object);
    }

    private void put(JsonNode object, boolean exists) {
      byName.put(
          name(object),
          new Versioned<>(version(object), exists ? decode.apply(object) : Optional.empty()));
    }
  }
}
