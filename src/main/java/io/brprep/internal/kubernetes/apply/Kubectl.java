package io.brprep.internal.kubernetes.apply;

import io.brprep.internal.kubernetes.apply.ApplyMethod.Basis;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** {@code kubectl apply}: a three-way merge, or a server-side apply. */
final class Kubectl implements Delivery {
  static final String CLIENT_SIDE_MANAGER = "kubectl-client-side-apply";
  static final String REPLACE_MANAGER = "kubectl-replace";

  private static final String SERVER_SIDE_MANAGER = ApplyFlags.ServerSide.DEFAULT_MANAGER;
  private static final Outcome.Assumption OTHER_MODE =
      new Outcome.Assumption(
          "whether kubectl applies server-side, and it has done both",
          "pass --server-side or --server-side=false",
          false);

  private final boolean forces;

  /** With {@code forces}, a server-side apply takes fields from other managers. */
  Kubectl(boolean forces) {
    this.forces = forces;
  }

  @Override
  public boolean wrote(Manager manager) {
    return appliedServerSide(manager) || appliedClientSide(manager);
  }

  /** Argo CD writes the last-applied annotation too, so there it takes kubectl's own manager. */
  @Override
  public boolean hasLeftSigns(Submission submission) {
    if (submission.lastWrite(Kubectl::appliedServerSide).isPresent()) {
      return true;
    }
    return submission.storedHas("annotations", ClientSideApply.LAST_APPLIED)
        && (submission.lastWrite(Kubectl::appliedClientSide).isPresent()
            || !new ArgoCd().hasLeftSigns(submission));
  }

  @Override
  public List<Outcome> outcomes(Submission submission, Basis basis) throws CannotMergeException {
    Optional<Instant> lastServerSide = submission.lastWrite(Kubectl::appliedServerSide);
    Optional<Instant> lastClientSide = submission.lastWrite(Kubectl::appliedClientSide);
    if (lastServerSide.isEmpty()) {
      return List.of(Outcome.likeliest(clientSide(submission, basis)));
    }
    ApplyMethod method = ApplyMethod.serverSide(basis, SERVER_SIDE_MANAGER, forces);
    Applied serverSide = submission.serverSide(method.by(Tool.KUBECTL)).throughKubectl();
    if (lastClientSide.isEmpty()) {
      return List.of(Outcome.likeliest(serverSide));
    }
    // A server-side apply removes the client-side entry, so that one is the later of the two.
    return List.of(
        Outcome.likeliest(clientSide(submission, basis)), Outcome.assuming(OTHER_MODE, serverSide));
  }

  private static Applied clientSide(Submission submission, Basis basis) {
    return submission.clientSide(
        ApplyMethod.clientSide(basis == Basis.SIGNS ? Basis.ANNOTATION : basis).by(Tool.KUBECTL));
  }

  private static boolean appliedServerSide(Manager manager) {
    return manager.isApplier(SERVER_SIDE_MANAGER);
  }

  private static boolean appliedClientSide(Manager manager) {
    return manager.isUpdater(CLIENT_SIDE_MANAGER);
  }
}
