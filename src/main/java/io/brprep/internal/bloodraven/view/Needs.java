package io.brprep.internal.bloodraven.view;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Reference;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * What a run must read of the cluster, beyond what every live check needs.
 *
 * @param proposals the groups as they would be stored
 * @param rolling the namespaces in which an update must not be held by a lease
 * @param gated the namespaces whose backups a gate must see
 * @param disturbed as they run now, the groups whose change restarts or evicts pods
 * @param resized the namespaces in which a site's pod gets other resources
 * @param followUp what else is needed, given what has been read so far
 */
public record Needs(
    List<Group> proposals,
    Set<String> rolling,
    Set<String> gated,
    List<Group> disturbed,
    Set<String> resized,
    Breadth breadth,
    Function<Snapshot, FollowUp> followUp) {

  /** How many of the cluster's nodes and pods are read from the start. */
  public enum Breadth {
    /** The nodes that one group names, and its own pods. */
    ONE_GROUP,
    EVERY_NODE,
    EVERY_NODE_AND_POD
  }

  /** Whether the server's cache may answer. A gate must see the cluster as it is now. */
  public boolean toleratesLag() {
    return gated.isEmpty();
  }

  /** The objects of one kind that the groups name. */
  public Set<ObjectId> named(Reference.Kind kind) {
    Set<ObjectId> ids = new TreeSet<>();
    for (Group group : proposals) {
      group.references().stream()
          .filter(reference -> reference.kind() == kind)
          .forEach(
              reference -> ids.add(new ObjectId(group.id().namespace(), reference.name().value())));
    }
    return ids;
  }
}
