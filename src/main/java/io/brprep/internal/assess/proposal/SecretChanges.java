package io.brprep.internal.assess.proposal;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.OperationCosts;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.HashedSecrets;
import io.brprep.internal.bloodraven.rollout.Doubt;
import io.brprep.internal.bloodraven.secrets.SecretUpdate;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Shell;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Secret;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Adds the Secrets of an input to the proposals of the groups that name them. */
public final class SecretChanges {
  private SecretChanges() {}

  /**
   * The proposal with the Secrets that its group names.
   *
   * @param unplaced what sources without a namespace would do, if they were applied in the group's
   */
  public static Proposal addTo(
      Proposal proposal,
      Map<ObjectId, SecretUpdate> updates,
      Map<ObjectId, SecretUpdate> unplaced) {
    Group group = proposal.group();
    Map<ObjectId, Fact<Optional<Secret>>> brought = new HashMap<>();
    Set<ObjectId> unchanged = new HashSet<>();
    List<Change.Field> fields = new ArrayList<>();
    List<Doubt> doubts = new ArrayList<>();
    for (String name : HashedSecrets.namedBy(group)) {
      var id = new ObjectId(group.id().namespace(), name);
      HashedSecrets.Keys hashed = HashedSecrets.keysOf(name, group);
      SecretUpdate possible = unplaced.get(id);
      if (possible != null
          && (possible.deletes() || (staysHashed(name, proposal) && possible.mayChange(hashed)))) {
        doubts.add(new Doubt.Unread(Doubt.Topic.SECRETS, withoutNamespace(id)));
      }
      SecretUpdate update = updates.get(id);
      if (update == null) {
        continue;
      }
      brought.put(id, update.after());
      if (update.isUnchanged()) {
        unchanged.add(id);
      }
      if (update.deletes()) {
        fields.add(OperationCosts.prunedSecret(name, !hashed.isEmpty()));
      } else if (staysHashed(name, proposal)) {
        if (update.changedKeys().stream().anyMatch(hashed::includes)) {
          fields.add(OperationCosts.secret(name, true));
        }
        update.doubt().ifPresent(gap -> doubts.add(new Doubt.Unread(Doubt.Topic.SECRETS, gap)));
      }
    }
    // --what-if rotate= may have listed one of these Secrets as changed already.
    proposal.change().ifPresent(change -> fields.removeAll(change.fields()));
    return proposal.withSecrets(brought, unchanged, fields, doubts);
  }

  private static Gap withoutNamespace(ObjectId secret) {
    return new Gap(
        Gap.Cause.FAILED,
        "secret " + secret.name(),
        "a Secret of this name changes, and names no namespace; if it is the group's, pass -n "
            + Shell.word(secret.namespace()));
  }

  /** To begin or cease to use a Secret is an edit of the spec, which has its own cost. */
  private static boolean staysHashed(String name, Proposal proposal) {
    return proposal.running().isPresent()
        && !HashedSecrets.keysOf(name, proposal.running().get()).isEmpty()
        && !HashedSecrets.keysOf(name, proposal.group()).isEmpty();
  }
}
