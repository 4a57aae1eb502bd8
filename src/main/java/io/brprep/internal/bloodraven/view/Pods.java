package io.brprep.internal.bloodraven.view;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.brprep.internal.bloodraven.group.SiteId;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The pods that were read: all of the cluster's, or those of some nodes and groups. */
public final class Pods {
  public static final Pods UNREAD = some(Map.of(), Map.of());

  private final Fact<List<Pod>> all;
  private final Function<String, Fact<List<Pod>>> byNode;
  private final Function<ObjectId, Fact<List<Pod>>> byGroup;

  private Pods(
      Fact<List<Pod>> all,
      Function<String, Fact<List<Pod>>> byNode,
      Function<ObjectId, Fact<List<Pod>>> byGroup) {
    this.all = all;
    this.byNode = byNode;
    this.byGroup = byGroup;
  }

  public static Pods whole(Fact<List<Pod>> all) {
    ListMultimap<String, Pod> byNode = ArrayListMultimap.create();
    ListMultimap<ObjectId, Pod> byGroup = ArrayListMultimap.create();
    for (Pod pod : all.<List<Pod>>fold(pods -> pods, gap -> List.of())) {
      pod.node().ifPresent(node -> byNode.put(node, pod));
      SiteId.of(pod).ifPresent(site -> byGroup.put(site.group(), pod));
    }
    return new Pods(
        all, node -> all.map(known -> byNode.get(node)), id -> all.map(known -> byGroup.get(id)));
  }

  public static Pods some(
      Map<String, Fact<List<Pod>>> byNode, Map<ObjectId, Fact<List<Pod>>> byGroup) {
    return new Pods(
        Fact.unknown(Gap.offline("pods")),
        new Snapshot.Lookup<>("pods", Map.copyOf(byNode))::get,
        new Snapshot.Lookup<>("pods", Map.copyOf(byGroup))::get);
  }

  /** Those that wait for a node included. */
  public Fact<List<Pod>> all() {
    return all;
  }

  /** Unknown unless the pods of each of the nodes were read. */
  public Fact<List<Pod>> on(Collection<String> nodes) {
    List<Pod> found = new ArrayList<>();
    for (String node : nodes) {
      Fact<List<Pod>> pods = byNode.apply(node);
      if (!(pods instanceof Fact.Known<List<Pod>> known)) {
        return pods;
      }
      found.addAll(known.value());
    }
    return Fact.known(found);
  }

  /** The MySQL pods of a group; {@link SiteId#of} tells their sites. */
  public Fact<List<Pod>> ofSites(ObjectId group) {
    return byGroup.apply(group);
  }
}
