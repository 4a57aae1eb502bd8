package io.brprep.internal.assess.proposal;

import com.google.common.collect.Maps;
import io.brprep.internal.bloodraven.admission.Admission;
import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.Edit;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.rollout.Doubt;
import io.brprep.internal.bloodraven.rollout.Transition;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.document.Lines;
import io.brprep.internal.kubernetes.apply.Applied;
import io.brprep.internal.kubernetes.apply.ApplyMethod;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Secret;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * All that is known of a group before the cluster around it is read.
 *
 * @param group the group as it would be stored, with any target image
 * @param declaredImage its image without the target
 * @param transition empty for a create, where nothing runs yet
 * @param compared whether the change is more than a target image
 * @param specDigest that of the spec as it would be stored, unless no cluster is read
 * @param digestBasis present if a gate is asked for
 */
public record Proposal(
    Origin origin,
    Group group,
    Optional<Image> declaredImage,
    Optional<Transition> transition,
    boolean compared,
    Delivery delivery,
    Admission.Verdict admission,
    Optional<String> specDigest,
    Optional<DigestBasis> digestBasis) {

  /**
   * Where the group was read.
   *
   * @param grounds why it is taken to be of its generation
   */
  public record Origin(Source source, Lines lines, Grounds grounds) {}

  /**
   * What applying the input does, besides storing the spec.
   *
   * @param method how the file is taken to be applied, if one is
   * @param undone the hand edits that the file takes back
   * @param recreation present if the tool deletes the group and makes it anew
   * @param passOver present if the file has edits, and the tool leaves the group alone
   * @param secrets those that the input brings, as they would be stored
   * @param unchangedSecrets those of them that are stored as they are already
   */
  public record Delivery(
      Optional<ApplyMethod> method,
      List<Edit> undone,
      Optional<Applied.Recreation> recreation,
      Optional<Applied.PassOver> passOver,
      Map<ObjectId, Fact<Optional<Secret>>> secrets,
      Set<ObjectId> unchangedSecrets) {}

  public Source source() {
    return origin.source();
  }

  /** The group as it runs now; empty for a create. */
  public Optional<Group> running() {
    return transition.map(Transition::stored);
  }

  /** Empty if nothing was compared. */
  public Optional<Change> change() {
    return transition.flatMap(Transition::change);
  }

  public boolean isDeletion() {
    return transition.filter(each -> each.operation().leavesNoGroup()).isPresent();
  }

  /** The stored group, as if the input left it alone. There must be one. */
  public Proposal leavingItAsItIs() {
    Group stored = running().orElseThrow();
    Set<ObjectId> unchanged = delivery.unchangedSecrets();
    return new Proposal(
        origin,
        stored,
        stored.image(),
        Optional.of(Transition.none(stored)),
        false,
        new Delivery(
            Optional.empty(),
            List.of(),
            Optional.empty(),
            Optional.empty(),
            Maps.filterKeys(delivery.secrets(), unchanged::contains),
            unchanged),
        new Admission.Verdict(List.of(), List.of()),
        Optional.empty(),
        Optional.empty());
  }

  public Proposal withDoubtAboutApply(Gap gap) {
    return doubting(List.of(new Doubt.Unread(Doubt.Topic.APPLY, gap)));
  }

  Proposal doubting(List<Doubt> doubts) {
    return withSecrets(delivery.secrets(), delivery.unchangedSecrets(), List.of(), doubts);
  }

  /** With the input's Secrets, the fields that they change, and the doubts that they leave. */
  Proposal withSecrets(
      Map<ObjectId, Fact<Optional<Secret>>> brought,
      Set<ObjectId> unchanged,
      List<Change.Field> fields,
      List<Doubt> doubts) {
    return new Proposal(
        origin,
        group,
        declaredImage,
        transition.map(each -> each.plus(fields, doubts)),
        compared,
        new Delivery(
            delivery.method(),
            delivery.undone(),
            delivery.recreation(),
            delivery.passOver(),
            brought,
            unchanged),
        admission,
        specDigest,
        digestBasis);
  }
}
