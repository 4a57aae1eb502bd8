package io.brprep.internal.assess.proposal;

import io.brprep.internal.bloodraven.admission.Admission;
import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.Edit;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.rollout.Doubt;
import io.brprep.internal.bloodraven.rollout.Operation;
import io.brprep.internal.core.Fact;
import io.brprep.internal.document.Lines;
import io.brprep.internal.kubernetes.apply.ApplyMethod;
import io.brprep.internal.kubernetes.objects.Secret;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that is known of a group before the cluster around it is read.
 *
 * @param group the group as it would be stored, with any target image
 * @param grounds why it is taken to be of its generation
 * @param declaredImage its image without the target
 * @param running the group as it runs now; empty for a create
 * @param compared whether the change is more than a target image
 * @param doubts what a plan of it cannot know
 * @param apply how the file is taken to be applied, if one is
 * @param undone the hand edits that the file takes back
 * @param secrets those that the input brings, by name, as they would be stored
 * @param unchangedSecrets those of them that are stored as they are already
 * @param specDigest that of the spec as it would be stored, unless no cluster is read
 * @param digestBasis present if a gate is asked for
 */
public record Proposal(
    Source source,
    Lines lines,
    Group group,
    Grounds grounds,
    Optional<Image> declaredImage,
    Optional<Group> running,
    boolean compared,
    Operation operation,
    Optional<Change> change,
    List<Doubt> doubts,
    Optional<ApplyMethod> apply,
    List<Edit> undone,
    Map<String, Fact<Optional<Secret>>> secrets,
    Set<String> unchangedSecrets,
    Admission.Verdict admission,
    Optional<String> specDigest,
    Optional<DigestBasis> digestBasis) {
  /** With the input's Secrets, the fields that they change, and the doubts that they leave. */
  Proposal withSecrets(
      Map<String, Fact<Optional<Secret>>> brought,
      Set<String> unchanged,
      List<Change.Field> fields,
      List<Doubt> more) {
    return new Proposal(
        source,
        lines,
        group,
        grounds,
        declaredImage,
        running,
        compared,
        operation,
        change.map(each -> each.plus(fields)),
        Stream.concat(doubts.stream(), more.stream()).toList(),
        apply,
        undone,
        brought,
        unchanged,
        admission,
        specDigest,
        digestBasis);
  }
}
