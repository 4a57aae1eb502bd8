package io.brprep.internal.pipeline.watch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import io.brprep.internal.bloodraven.group.decode.SiteObjects;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.EventStream;
import io.brprep.internal.source.cluster.WatchEvent;
import io.brprep.internal.source.cluster.WatchScope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Follows any number of groups, their Deployments and their pods with three streams, and hands each
 * event to the one group that it is about.
 *
 * <p>Groups in one namespace need no right outside it. For several namespaces the streams are the
 * whole cluster's; a user who may not have those is left with fresh reads, which need no stream.
 */
final class GroupFeed {
  private final Map<ObjectId, GroupObjects> groups;
  private final Map<WatchScope, String> losses = new LinkedHashMap<>();
  private boolean refused;

  GroupFeed(EventStream stream, Map<ObjectId, GroupObjects> groups) {
    this.groups = groups;
    scopes(groups.keySet()).forEach(stream::follow);
  }

  /** Those that cover these groups, and perhaps others. The groups' own comes first. */
  static List<WatchScope> scopes(Set<ObjectId> ids) {
    Set<String> namespaces = ids.stream().map(ObjectId::namespace).collect(toSet());
    Set<String> names = ids.stream().map(ObjectId::name).collect(toSet());
    String namespace = namespaces.size() == 1 ? namespaces.iterator().next() : "";
    String name = names.size() == 1 ? names.iterator().next() : "";
    String labels = SiteObjects.selector(ids);
    return List.of(
        new WatchScope(Resource.GROUPS, namespace, "", name),
        new WatchScope(Resource.DEPLOYMENTS, namespace, labels, ""),
        new WatchScope(Resource.PODS, namespace, labels, ""));
  }

  /**
   * Takes in one event.
   *
   * @return the groups that it is about
   * @throws UnusableException if it says that something in the groups' namespace may not be read
   */
  Set<ObjectId> take(WatchEvent event) {
    WatchScope scope = event.scope();
    switch (event.type()) {
      case LISTED -> {
        ListMultimap<ObjectId, JsonNode> objects = byGroup(event);
        groups.forEach((id, group) -> group.listed(scope.resource(), objects.get(id)));
        return groups.keySet();
      }
      case STORED, DELETED -> {
        ListMultimap<ObjectId, JsonNode> objects = byGroup(event);
        boolean exists = event.type() == WatchEvent.Type.STORED;
        objects.forEach(
            (id, object) ->
                requireNonNull(groups.get(id)).changed(scope.resource(), object, exists));
        return objects.keySet();
      }
      case LOST -> losses.put(scope, event.why());
      case REGAINED -> losses.remove(scope);
      case REFUSED -> {
        if (!scope.namespace().isEmpty()) {
          throw new UnusableException("cannot watch: " + event.why());
        }
        losses.remove(scope);
        refused = true;
      }
    }
    return Set.of();
  }

  /** Why some stream is not open at the moment. */
  Optional<String> loss() {
    return losses.values().stream().findFirst();
  }

  /** Whether every change can be expected to come as an event. */
  boolean isStreaming() {
    return !refused && losses.isEmpty();
  }

  private ListMultimap<ObjectId, JsonNode> byGroup(WatchEvent event) {
    ListMultimap<ObjectId, JsonNode> objects =
        MultimapBuilder.linkedHashKeys().arrayListValues().build();
    for (JsonNode object : event.objects()) {
      GroupObjects.ownerOf(event.scope().resource(), object)
          .filter(groups::containsKey)
          .ifPresent(id -> objects.put(id, object));
    }
    return objects;
  }
}
