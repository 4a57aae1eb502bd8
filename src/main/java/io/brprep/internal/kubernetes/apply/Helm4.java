package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.kubernetes.apply.ApplyMethod.Basis;
import java.util.List;
import java.util.Optional;

/** Helm 4: a server-side apply that is not forced, so a conflict fails the upgrade. */
final class Helm4 implements Delivery {
  private final Helm3 older = new Helm3();

  @Override
  public boolean wrote(Manager manager) {
    return manager.isApplier(Helm3.MANAGER);
  }

  /** A release that Helm 3 wrote last keeps Helm 3's method. */
  @Override
  public List<Outcome> outcomes(Submission submission, Basis basis) throws CannotMergeException {
    if (older.hasLeftSigns(submission)) {
      return older.outcomes(submission, basis).stream()
          .map(outcome -> outcome.holding(outcome.applied().by(Tool.HELM4)))
          .toList();
    }
    ApplyMethod method = ApplyMethod.serverSide(basis, Helm3.MANAGER, false).by(Tool.HELM4);
    return List.of(Outcome.likeliest(submission.serverSide(method).direct()));
  }

  @Override
  public List<Outcome> steered(Submission submission, Outcome outcome) {
    return List.of(HelmAnnotations.steered(submission, outcome, Tool.HELM4));
  }

  @Override
  public Optional<Directive> keeps(JsonNode stored) {
    return HelmAnnotations.keeps(stored);
  }
}
