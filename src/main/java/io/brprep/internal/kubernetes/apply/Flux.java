package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.apply.ApplyMethod.Basis;
import java.util.List;
import java.util.Optional;

/** Flux's kustomize-controller: a forced apply, which also undoes what people set with kubectl. */
final class Flux implements Delivery {
  private static final String MANAGER = "kustomize-controller";
  private static final String PREFIX = "kustomize.toolkit.fluxcd.io/";
  private static final Outcome.Assumption RESUMES =
      new Outcome.Assumption(
          "whether the annotation that suspends Flux is in the cluster, or only in the old file",
          "compare with --live",
          false);

  @Override
  public boolean wrote(Manager manager) {
    return manager.isApplier(MANAGER);
  }

  @Override
  public boolean hasLeftSigns(Submission submission) {
    return Delivery.super.hasLeftSigns(submission)
        || submission.storedHas("labels", PREFIX + "name")
        || submission.storedHas("labels", PREFIX + "namespace");
  }

  @Override
  public List<Outcome> outcomes(Submission submission, Basis basis) throws CannotMergeException {
    ServerSideApply apply =
        submission.serverSide(ApplyMethod.serverSide(basis, MANAGER, true).by(Tool.FLUX));
    boolean merges = submission.inEither(object -> setting(object, "ssa", "Merge")).isPresent();
    return List.of(Outcome.likeliest(merges ? apply.direct() : apply.after(Flux::takeOver)));
  }

  @Override
  public boolean isAddressed(Submission submission) {
    return passesOver(submission).isPresent() || forces(submission).isPresent();
  }

  @Override
  public List<Outcome> steered(Submission submission, Outcome outcome) {
    Applied update = outcome.applied();
    Applied sent =
        forces(submission)
            .map(force -> submission.recreatedIfRefused(update, Tool.FLUX, force))
            .orElse(update);
    Optional<Directive> pass = passesOver(submission);
    if (pass.isEmpty()) {
      return List.of(outcome.holding(sent));
    }
    Outcome passedOver = outcome.holding(submission.passedOver(update, Tool.FLUX, pass.get()));
    // Flux never sends a file that suspends it, so an earlier file's annotation may not be stored.
    return submission.followsAFile() && skipsFile(submission.file()).isEmpty()
        ? List.of(passedOver, Outcome.assuming(RESUMES, sent))
        : List.of(passedOver);
  }

  @Override
  public Optional<Directive> keeps(JsonNode stored) {
    return setting(stored, "prune", "disabled").or(() -> suspends(stored));
  }

  /** The Kustomization that applies an object. */
  static Optional<String> ownerOf(JsonNode stored) {
    return Cursor.at(stored).get("metadata.labels").field(PREFIX + "name").text();
  }

  private static Optional<Directive> passesOver(Submission submission) {
    return skipsFile(submission.file()).or(() -> suspends(submission.stored()));
  }

  /** Unlike the other two, {@code IfNotPresent} counts in the file alone. */
  private static Optional<Directive> skipsFile(JsonNode file) {
    return suspends(file).or(() -> setting(file, "ssa", "IfNotPresent"));
  }

  private static Optional<Directive> suspends(JsonNode object) {
    return setting(object, "reconcile", "disabled").or(() -> setting(object, "ssa", "Ignore"));
  }

  private static Optional<Directive> forces(Submission submission) {
    return submission.inEither(object -> setting(object, "force", "enabled"));
  }

  private static Optional<Directive> setting(JsonNode object, String name, String value) {
    return Directive.annotationOrLabel(object, PREFIX + name, value);
  }

  /** Before it applies, Flux makes kubectl's fields its own, so that its apply prunes them. */
  private static Owned takeOver(Owned stored) {
    return stored.takenOver(MANAGER, Flux::replaces, stored.fieldsOf(Flux::replaces));
  }

  private static boolean replaces(Manager manager) {
    String name = manager.name();
    boolean earlierSelf =
        !manager.applies()
            && (name.startsWith(Manager.BEFORE_FIRST_APPLY) || name.startsWith(MANAGER));
    return manager.subresource().isEmpty() && (name.startsWith("kubectl") || earlierSelf);
  }
}
