package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.kubernetes.apply.ApplyMethod.Basis;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Helm 3, which sends the difference between the release's last manifest and the new one. */
final class Helm3 implements Delivery {
  static final String MANAGER = "helm";

  /** A program that embeds Helm writes under its own name, and owns the release's annotation. */
  @Override
  public boolean wrote(Manager manager) {
    return manager.isUpdater(MANAGER)
        || (!manager.applies()
            && manager.ownsAnnotation(HelmAnnotations.RELEASE_NAME)
            && !manager.name().startsWith("kubectl")
            && !new ArgoCd().wrote(manager));
  }

  /** Helm 4 writes the release's annotation too, but by a server-side apply. */
  @Override
  public boolean hasLeftSigns(Submission submission) {
    Predicate<Manager> appliesTheRelease =
        manager ->
            manager.isApplier(MANAGER)
                || (manager.applies() && manager.ownsAnnotation(HelmAnnotations.RELEASE_NAME));
    return Delivery.super.hasLeftSigns(submission)
        || (submission.storedHas("annotations", HelmAnnotations.RELEASE_NAME)
            && submission.managers().stream().noneMatch(appliesTheRelease));
  }

  @Override
  public List<Outcome> outcomes(Submission submission, Basis basis) throws CannotMergeException {
    Predicate<Manager> isHelm = manager -> wrote(manager) || manager.isApplier(MANAGER);
    return new ReleasePatch(submission, isHelm, ApplyMethod.clientSide(basis).by(Tool.HELM3))
        .outcomes();
  }

  @Override
  public boolean isAddressed(Submission submission) {
    return HelmAnnotations.isHook(submission.file());
  }

  @Override
  public List<Outcome> steered(Submission submission, Outcome outcome) {
    return List.of(HelmAnnotations.steered(submission, outcome, Tool.HELM3));
  }

  @Override
  public Optional<Directive> keeps(JsonNode stored) {
    return HelmAnnotations.keeps(stored);
  }
}
