package io.brprep.internal.kubernetes.apply;

import io.brprep.internal.kubernetes.apply.ApplyMethod.Basis;
import java.util.List;

/** Terraform's {@code kubernetes_manifest}: a server-side apply that is not forced. */
final class Terraform implements Delivery {
  private static final String MANAGER = "Terraform";

  @Override
  public boolean wrote(Manager manager) {
    return manager.isApplier(MANAGER);
  }

  /** Terraform's resources for labels and annotations use this manager too, and deliver no file. */
  @Override
  public boolean hasLeftSigns(Submission submission) {
    return submission.managers().stream()
        .anyMatch(manager -> wrote(manager) && submission.target().shareOf(manager) > 0);
  }

  @Override
  public List<Outcome> outcomes(Submission submission, Basis basis) throws CannotMergeException {
    ApplyMethod method = ApplyMethod.serverSide(basis, MANAGER, false).by(Tool.TERRAFORM);
    return List.of(Outcome.likeliest(submission.serverSide(method).direct()));
  }
}
