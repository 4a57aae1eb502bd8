package io.brprep.internal.bloodraven.view;

import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * Reads that depend on the answers to earlier ones. It is filled in by those who need them, from
 * any thread, and may name what has been read already.
 *
 * @param nodes the nodes to read with their pods
 * @param zones the zones of which every node is needed
 * @param claims the claims whose volumes are needed
 */
public record FollowUp(Set<String> nodes, Set<String> zones, Set<ObjectId> claims) {
  public FollowUp() {
    this(
        new ConcurrentSkipListSet<>(),
        new ConcurrentSkipListSet<>(),
        new ConcurrentSkipListSet<>());
  }

  public void addClaimsOf(Pod pod) {
    pod.scheduling().claims().forEach(name -> claims.add(new ObjectId(pod.id().namespace(), name)));
  }
}
