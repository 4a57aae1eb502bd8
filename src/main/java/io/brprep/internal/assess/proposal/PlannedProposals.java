package io.brprep.internal.assess.proposal;

import io.brprep.internal.bloodraven.admission.Admission;
import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.OperationCosts;
import io.brprep.internal.bloodraven.rollout.Doubt;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UncheckedTopic;
import io.brprep.internal.core.Withheld;
import java.util.ArrayList;
import java.util.List;

/** Amends a proposal by what only a Terraform plan can say of it. */
public final class PlannedProposals {
  private PlannedProposals() {}

  /** With what its source withholds as unchecked, in the place of the REJECTs that this causes. */
  public static Proposal allowingForWithheld(Proposal proposal) {
    Withheld withheld = proposal.source().withheld();
    List<Doubt> doubts = new ArrayList<>();
    List<Unchecked> unchecked = new ArrayList<>(proposal.admission().unchecked());
    unchecked.removeIf(withheld::explains);
    for (Gap gap : withheld.gaps()) {
      if (gap.cause().isSkip() && proposal.transition().isPresent()) {
        doubts.add(new Doubt.Unread(Doubt.Topic.TERRAFORM, gap));
      } else {
        unchecked.add(Unchecked.of(UncheckedTopic.TERRAFORM.id(), gap));
      }
    }
    List<Finding> rejections =
        proposal.admission().rejections().stream()
            .filter(each -> !withheld.explains(each))
            .toList();
    return amended(proposal, List.of(), doubts, new Admission.Verdict(rejections, unchecked));
  }

  /** A deletion that a create follows. If the server refuses that, the group stays deleted. */
  public static Proposal replacement(Proposal deletion, Proposal create) {
    return amended(deletion, List.of(OperationCosts.replacement()), List.of(), create.admission());
  }

  private static Proposal amended(
      Proposal proposal, List<Change.Field> fields, List<Doubt> doubts, Admission.Verdict verdict) {
    return new Proposal(
        proposal.origin(),
        proposal.group(),
        proposal.declaredImage(),
        proposal.transition().map(each -> each.plus(fields, doubts)),
        proposal.compared(),
        proposal.delivery(),
        verdict,
        proposal.specDigest(),
        proposal.digestBasis());
  }
}
