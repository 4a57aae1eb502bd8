package io.brprep.internal.kubernetes.apply;

import io.brprep.internal.kubernetes.apply.ApplyMethod.Basis;
import java.util.List;

/** A manager of no known tool. It is taken to force its applies, as controllers are advised to. */
record OtherApplier(String name) implements Delivery {
  @Override
  public boolean wrote(Manager manager) {
    return manager.isApplier(name);
  }

  @Override
  public List<Outcome> outcomes(Submission submission, Basis basis) throws CannotMergeException {
    ApplyMethod method = ApplyMethod.serverSide(basis, name, true);
    return List.of(Outcome.likeliest(submission.serverSide(method).throughKubectl()));
  }
}
