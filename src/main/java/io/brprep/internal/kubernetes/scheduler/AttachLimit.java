package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.Map;
import java.util.Optional;

/**
 * How many more volumes of one CSI driver each node can attach. The volumes of other pods are not
 * read, so each of them is taken to be of this driver.
 *
 * @param limits by node and driver
 */
record AttachLimit(String driver, Map<String, Map<String, Long>> limits, Pod seeker, Scene scene)
    implements Supply {
  private static final long UNLIMITED = Integer.MAX_VALUE;

  @Override
  public Reason reason() {
    return new Reason(Reason.Kind.ATTACH_LIMIT, driver);
  }

  @Override
  public long requestOf(Pod pod) {
    return pod.scheduling().disks();
  }

  @Override
  public long freeOn(Node node) {
    long limit = limits.getOrDefault(node.name(), Map.of()).getOrDefault(driver, UNLIMITED);
    long attached = scene.residentsOf(node).stream().mapToLong(this::requestOf).sum();
    boolean attachedThere = seeker.node().equals(Optional.of(node.name()));
    return Math.max(attachedThere ? requestOf(seeker) : 0, limit - attached);
  }

  @Override
  public boolean mayHaveMoreOn(Node node) {
    return true;
  }
}
