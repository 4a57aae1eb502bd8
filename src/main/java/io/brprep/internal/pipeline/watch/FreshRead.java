package io.brprep.internal.pipeline.watch;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import io.brprep.internal.bloodraven.change.Witness;
import io.brprep.internal.bloodraven.group.DnsEndpoint;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.HashedSecrets;
import io.brprep.internal.bloodraven.group.SiteId;
import io.brprep.internal.bloodraven.group.SiteWorkload;
import io.brprep.internal.bloodraven.group.decode.OperatorObjects;
import io.brprep.internal.bloodraven.group.decode.SiteObjects;
import io.brprep.internal.bloodraven.group.decode.Surroundings;
import io.brprep.internal.bloodraven.progress.Lookups;
import io.brprep.internal.bloodraven.progress.WatchPlan;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.decode.Conditions;
import io.brprep.internal.kubernetes.values.Names;
import io.brprep.internal.source.cluster.WatchScope;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * One group and all that shows its progress, read past the streams and the server's cache.
 *
 * @param objects the group, its Deployments and its pods, by kind
 */
record FreshRead(Map<Resource, List<JsonNode>> objects, Lookups lookups) {
  /** Unknown unless the group, its Deployments and its pods could all be read. */
  static Fact<FreshRead> of(ObjectReader store, WatchPlan plan, boolean withLeases) {
    ObjectId id = plan.group();
    Map<Resource, List<JsonNode>> objects = new EnumMap<>(Resource.class);
    for (WatchScope scope : GroupFeed.scopes(Set.of(id))) {
      Fact<List<JsonNode>> list = list(store, scope, id);
      if (!(list instanceof Fact.Known<List<JsonNode>> known)) {
        return list.map(unread -> new FreshRead(objects, Lookups.UNREAD));
      }
      objects.put(scope.resource(), known.value());
    }
    Lookups lookups =
        objects.getOrDefault(Resource.GROUPS, List.of()).stream()
            .flatMap(group -> GroupObjects.stored(group).stream())
            .findFirst()
            .map(stored -> lookUp(store, plan, stored.group(), withLeases))
            .orElse(Lookups.UNREAD);
    return Fact.known(new FreshRead(objects, lookups));
  }

  private static Fact<List<JsonNode>> list(ObjectReader store, WatchScope scope, ObjectId group) {
    return store.list(
        scope.resource(),
        scope.namespace(),
        scope.selection(),
        object ->
            GroupObjects.ownerOf(scope.resource(), object)
                .filter(group::equals)
                .map(owner -> object));
  }

  private static Lookups lookUp(
      ObjectReader store, WatchPlan plan, Group group, boolean withLeases) {
    String namespace = group.id().namespace();
    boolean wholeSpec = plan.kind() == WatchPlan.Kind.STORED_SPEC;
    return new Lookups(
        dnsEndpoint(store, group.id()),
        Maps.toMap(
            secretNames(plan, group),
            name ->
                store
                    .get(Resource.SECRETS, new ObjectId(namespace, name))
                    .map(found -> found.map(Lookups.StoredSecret::of))),
        plan.expects(Witness.CACHE_PODS) || (wholeSpec && group.pods().dragonfly())
            ? cachePods(store, group.id())
            : Lookups.unread(),
        withLeases || wholeSpec
            ? store.list(Resource.LEASES, namespace, each -> Optional.of(Surroundings.lease(each)))
            : Lookups.unread());
  }

  private static Fact<Optional<DnsEndpoint>> dnsEndpoint(ObjectReader store, ObjectId group) {
    if (store.serves(Resource.DNS_ENDPOINTS).equals(Fact.known(false))) {
      return Fact.unknown(
          new Gap(Gap.Cause.UNTELLING, "dnsendpoints", "the cluster has no DNSEndpoints"));
    }
    // A list, since that is the right to DNSEndpoints which the report needs too.
    return store
        .list(
            Resource.DNS_ENDPOINTS,
            group.namespace(),
            Selection.byFields("metadata.name=" + DnsEndpoint.idFor(group).name()),
            endpoint -> Optional.of(OperatorObjects.dnsEndpoint(endpoint)))
        .map(found -> found.stream().findFirst());
  }

  /** The planned ones, those that hold keyrings and, with no plan to go by, the hashed ones. */
  private static Set<String> secretNames(WatchPlan plan, Group group) {
    Set<String> names = new TreeSet<>(plan.plannedSecrets());
    group.status().stream()
        .flatMap(status -> status.operations().keyrings().values().stream())
        .forEach(keyring -> keyring.escrowSecret().ifPresent(names::add));
    if (plan.kind() == WatchPlan.Kind.STORED_SPEC) {
      HashedSecrets.namedBy(group).stream()
          .filter(name -> !HashedSecrets.keysOf(name, group).isEmpty())
          .forEach(names::add);
    }
    return names;
  }

  private static Fact<List<Lookups.CachePod>> cachePods(ObjectReader store, ObjectId group) {
    String ofGroup =
        Names.isLabelValue(group.name()) ? "," + SiteId.GROUP_LABEL + "=" + group.name() : "";
    return store.list(
        Resource.PODS,
        group.namespace(),
        Selection.byLabels(SiteObjects.MANAGED + ofGroup),
        pod ->
            SiteObjects.workload(pod)
                .filter(workload -> workload.app() == SiteWorkload.App.DRAGONFLY)
                .filter(workload -> workload.id().group().equals(group))
                .map(workload -> cachePod(workload.id().site(), Cursor.at(pod))));
  }

  private static Lookups.CachePod cachePod(String site, Cursor pod) {
    return new Lookups.CachePod(
        site,
        Conditions.isReady(pod) && !pod.has("metadata.deletionTimestamp"),
        pod.get("metadata.creationTimestamp").time(),
        pod.get("spec.containers").items().stream()
            .map(container -> container.field("image").textOrEmpty())
            .toList());
  }
}
