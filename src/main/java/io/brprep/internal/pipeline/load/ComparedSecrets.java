package io.brprep.internal.pipeline.load;

import com.google.common.base.Suppliers;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.HashedSecrets;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Shell;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.kubernetes.apply.ApplyFlags;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.files.KubernetesObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The Secrets of an input against those of --from, for one group at a time. */
final class ComparedSecrets {
  private final SecretIndex old;
  private final SecretIndex proposed;
  private final IndirectSecrets indirect;
  private final Supplier<Map<String, ObjectId>> changedElsewhere;
  private final String namespace;
  private final ApplyFlags flags;
  private final boolean prune;

  /**
   * Indexes both sides.
   *
   * @param namespace that of an object which has none
   * @param prune whether an object that is only in {@code before} is deleted
   */
  ComparedSecrets(
      List<KubernetesObject> before,
      List<KubernetesObject> after,
      String namespace,
      ApplyFlags flags,
      boolean prune) {
    this.old = new SecretIndex(before);
    this.proposed = new SecretIndex(after);
    this.indirect = new IndirectSecrets(before, after, prune);
    this.changedElsewhere = Suppliers.memoize(() -> proposed.changedOutside(namespace, old, prune));
    this.namespace = namespace;
    this.flags = flags;
    this.prune = prune;
  }

  Optional<Unchecked> unchecked() {
    return indirect.unchecked();
  }

  /**
   * The proposal with the changes to its group's Secrets.
   *
   * @param isPlaced whether the group's namespace is known, and not only the default
   */
  Proposal addTo(Proposal proposal, boolean isPlaced) {
    Group group = proposal.group();
    return new InputSecrets(proposed.of(group), namespace, List.of(proposal), flags)
        .doubting(indirect.doubtsAbout(group))
        .doubting(isPlaced ? Map.of() : namesakes(group))
        .against(old.of(group), prune)
        .get(0);
  }

  /** A tool such as kustomize may put the group into the namespace of one of these. */
  private Map<ObjectId, Gap> namesakes(Group group) {
    Map<ObjectId, Gap> doubts = new HashMap<>();
    for (String name : HashedSecrets.namedBy(group)) {
      ObjectId changed = changedElsewhere.get().get(name);
      if (changed != null) {
        doubts.put(
            new ObjectId(namespace, name),
            new Gap(
                Gap.Cause.FAILED,
                "secret " + changed,
                "it changes, and the group names no namespace; if it is the group's, pass -n "
                    + Shell.word(changed.namespace())));
      }
    }
    return doubts;
  }
}
