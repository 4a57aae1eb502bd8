package io.brprep.internal.bloodraven.view;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.brprep.internal.bloodraven.group.SiteId;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.List;

/** Pods, indexed by node and by the group whose MySQL they are. */
final class Pods {
  private final List<Pod> all;
  private final ListMultimap<String, Pod> byNode = ArrayListMultimap.create();
  private final ListMultimap<ObjectId, Pod> byGroup = ArrayListMultimap.create();

  Pods(List<Pod> all) {
    this.all = all;
    for (Pod pod : all) {
      pod.node().ifPresent(node -> byNode.put(node, pod));
      if (!pod.isTerminating()) {
        SiteId.of(pod).ifPresent(site -> byGroup.put(site.group(), pod));
      }
    }
  }

  /** Those that wait for a node included. */
  List<Pod> all() {
    return all;
  }

  List<Pod> on(String node) {
    return byNode.get(node);
  }

  List<Pod> ofSites(ObjectId group) {
    return byGroup.get(group);
  }
}
