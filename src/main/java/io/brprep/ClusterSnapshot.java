package io.brprep;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.document.SyntaxException;
import io.brprep.internal.source.cluster.ClusterSource;
import io.brprep.internal.source.cluster.GivenObjects;
import io.brprep.internal.source.cluster.GivenSource;
import io.brprep.internal.source.files.KubernetesObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Objects that the caller has read from a cluster, kind by kind. A check that needs a kind which
 * was not given is skipped, never passed. Instances are immutable.
 */
public final class ClusterSnapshot {
  private final Map<Resource, List<JsonNode>> lists;

  private ClusterSnapshot(Map<Resource, List<JsonNode>> lists) {
    this.lists = lists;
  }

  /**
   * Begins a snapshot with the cluster's groups.
   *
   * @param groups all of them, as {@code kubectl get mysqlfailovergroups -A -o json} prints them
   * @throws IllegalArgumentException if the text cannot be read
   */
  public static ClusterSnapshot ofGroups(String groups) {
    return new ClusterSnapshot(Map.of()).with(GroupKind.KIND, groups);
  }

  /**
   * Adds a kind. An object that is not in the text is then known not to exist.
   *
   * @param kind such as {@code Node}
   * @param objects JSON or YAML; objects of other kinds in it are passed over
   * @throws IllegalArgumentException if brprep has no use for the kind, or cannot read the text
   */
  public ClusterSnapshot with(String kind, String objects) {
    Resource resource =
        Resource.ofKind(kind)
            .orElseThrow(
                () -> new IllegalArgumentException("brprep does not read the kind " + kind));
    Map<Resource, List<JsonNode>> more = new HashMap<>(lists);
    try {
      more.put(
          resource,
          KubernetesObject.allIn(objects).stream()
              .filter(object -> object.kind().equals(kind))
              .map(object -> object.document().root())
              .toList());
    } catch (SyntaxException e) {
      throw new IllegalArgumentException(kind + ": " + e.getMessage(), e);
    }
    return new ClusterSnapshot(Map.copyOf(more));
  }

  ClusterSource source() {
    return new GivenSource(new ClusterOrigin("snapshot", ""), "default", new GivenObjects(lists));
  }
}
