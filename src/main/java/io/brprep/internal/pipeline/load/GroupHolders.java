package io.brprep.internal.pipeline.load;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UncheckedTopic;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.apply.ApplyFlags;
import io.brprep.internal.kubernetes.apply.Retention;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.files.KubernetesObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** The objects whose deletion takes groups with it: their Namespace, and their definition. */
final class GroupHolders {
  private static final String NAMESPACE = "Namespace";

  private GroupHolders() {}

  static boolean isHolder(KubernetesObject object) {
    return object.kind().equals("CustomResourceDefinition")
        ? nameOf(object).equals(Resource.GROUPS.plural() + "." + GroupKind.API_GROUP)
        : object.apiVersion().equals("v1") && object.kind().equals(NAMESPACE);
  }

  /** The holders that a prune deletes, since the input lacks them and no annotation keeps them. */
  static List<KubernetesObject> pruned(
      List<KubernetesObject> before, List<KubernetesObject> after, ApplyFlags flags) {
    Set<String> staying =
        after.stream().filter(GroupHolders::isHolder).map(GroupHolders::labelOf).collect(toSet());
    return before.stream()
        .filter(object -> isHolder(object) && !staying.contains(labelOf(object)))
        .filter(object -> Retention.of(object.document().root(), flags).keptBy().isEmpty())
        .toList();
  }

  /** A SKIP for each deleted holder of a group that is otherwise reported as staying. */
  static List<Unchecked> skips(List<KubernetesObject> deleted, Collection<ObjectId> staying) {
    ListMultimap<String, ObjectId> byNamespace = Multimaps.index(staying, ObjectId::namespace);
    List<Unchecked> skips = new ArrayList<>();
    for (KubernetesObject holder : deleted.stream().filter(GroupHolders::isHolder).toList()) {
      Collection<ObjectId> held =
          holder.kind().equals(NAMESPACE) ? byNamespace.get(nameOf(holder)) : staying;
      if (!held.isEmpty()) {
        skips.add(
            new Unchecked(
                UncheckedTopic.HOLDER_DELETED.id(),
                Gap.Cause.FAILED,
                "%s is deleted, which deletes %s with all data"
                    .formatted(
                        labelOf(holder),
                        Words.few(held.stream().map(ObjectId::toString).toList()))));
      }
    }
    return skips;
  }

  private static String labelOf(KubernetesObject object) {
    return object.kind() + " " + nameOf(object);
  }

  private static String nameOf(KubernetesObject object) {
    return object.metadata().field("name").textOrEmpty();
  }
}
