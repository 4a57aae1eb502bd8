package io.brprep.internal.pipeline.watch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import io.brprep.internal.bloodraven.change.ChangeDigest;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.bloodraven.group.decode.SiteObjects;
import io.brprep.internal.bloodraven.group.decode.StoredGroup;
import io.brprep.internal.bloodraven.progress.Observation;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.EventStream;
import io.brprep.internal.source.cluster.WatchEvent;
import io.brprep.internal.source.cluster.WatchScope;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Keeps the latest state of some groups, their Deployments and their pods, from their events. */
final class GroupFeed {
  private final Set<ObjectId> groups;
  private final Map<WatchScope, Latest<?>> scopes = new LinkedHashMap<>();
  private final List<Latest<Observation.Stored>> stored = new ArrayList<>();
  private final List<Latest<SiteDeployment>> deployments = new ArrayList<>();
  private final List<Latest<SitePod>> pods = new ArrayList<>();

  /** Has the stream follow three scopes in each namespace. */
  GroupFeed(EventStream stream, Set<ObjectId> groups) {
    this.groups = groups;
    groups.stream()
        .collect(groupingBy(ObjectId::namespace))
        .forEach(
            (namespace, ids) -> {
              String labels = SiteObjects.selector(ids);
              String name = ids.size() == 1 ? ids.get(0).name() : "";
              stored.add(keep(new WatchScope(Resource.GROUPS, namespace, "", name), this::group));
              deployments.add(
                  keep(
                      new WatchScope(Resource.DEPLOYMENTS, namespace, labels, ""),
                      SiteObjects::deployment));
              pods.add(
                  keep(new WatchScope(Resource.PODS, namespace, labels, ""), SiteObjects::pod));
            });
    scopes.keySet().forEach(stream::follow);
  }

  /**
   * Takes in one event.
   *
   * @throws UnusableException if it says that something may not be read
   */
  void take(WatchEvent event) {
    requireNonNull(scopes.get(event.scope())).take(event);
  }

  /** Why some scope is not followed at the moment. */
  Optional<String> loss() {
    return scopes.values().stream().flatMap(each -> each.loss.stream()).findFirst();
  }

  /** Empty while some scope is lost, or has not been listed. */
  Optional<Map<ObjectId, Observation>> observations() {
    if (loss().isPresent() || !scopes.values().stream().allMatch(each -> each.listed)) {
      return Optional.empty();
    }
    var storedById = byGroup(stored, each -> each.group().id());
    var deploymentsById = byGroup(deployments, SiteDeployment::group);
    var podsById = byGroup(pods, SitePod::group);
    return Optional.of(
        Maps.toMap(
            groups,
            id ->
                new Observation(
                    storedById.get(id).stream().findFirst(),
                    deploymentsById.get(id),
                    podsById.get(id))));
  }

  private <T> Latest<T> keep(WatchScope scope, Function<JsonNode, Optional<T>> reduce) {
    var latest = new Latest<>(reduce);
    scopes.put(scope, latest);
    return latest;
  }

  private Optional<Observation.Stored> group(JsonNode object) {
    ObjectId id = ObjectId.of(object);
    if (!groups.contains(id)) {
      return Optional.empty();
    }
    StoredGroup stored = StoredGroup.decode(object);
    return Optional.of(
        new Observation.Stored(stored.group(), ChangeDigest.ofSpec(stored.tree().path("spec"))));
  }

  private static <T> ListMultimap<ObjectId, T> byGroup(
      List<Latest<T>> watched, Function<T, ObjectId> group) {
    return Multimaps.index(
        watched.stream().flatMap(each -> each.byName.values().stream()).iterator(), group::apply);
  }

  /** What the events of one scope have said. */
  private static final class Latest<T> {
    private final Function<JsonNode, Optional<T>> reduce;
    private final Map<String, T> byName = new TreeMap<>();
    private boolean listed;
    private Optional<String> loss = Optional.empty();

    Latest(Function<JsonNode, Optional<T>> reduce) {
      this.reduce = reduce;
    }

    void take(WatchEvent event) {
      switch (event.type()) {
        case LISTED -> {
          listed = true;
          byName.clear();
          event.objects().forEach(this::put);
        }
        case STORED -> event.objects().forEach(this::put);
        case DELETED -> event.objects().forEach(object -> byName.remove(name(object)));
        case LOST -> loss = Optional.of(event.why());
        case REGAINED -> loss = Optional.empty();
        case REFUSED -> throw new UnusableException("cannot watch: " + event.why());
      }
    }

    private void put(JsonNode object) {
      byName.remove(name(object));
      reduce.apply(object).ifPresent(reduced -> byName.put(name(object), reduced));
    }

    private static String name(JsonNode object) {
      return object.at("/metadata/name").asText();
    }
  }
}
