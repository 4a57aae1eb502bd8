package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.apply.ApplyMethod.Basis;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Argo CD, which runs kubectl's apply or replace as the sync options say. */
final class ArgoCd implements Delivery {
  private static final String MANAGER = "argocd-controller";
  private static final String TRACKING_ID = "argocd.argoproj.io/tracking-id";
  private static final String SYNC_OPTIONS = "argocd.argoproj.io/sync-options";
  private static final String HOOK = "argocd.argoproj.io/hook";
  private static final Set<String> SYNC_HOOKS = Set.of("PreSync", "Sync", "PostSync");
  private static final Outcome.Assumption APPLICATION_OPTIONS =
      new Outcome.Assumption(
          "the sync options of Argo CD's Application",
          "repeat them in the annotation " + SYNC_OPTIONS,
          false);

  @Override
  public boolean wrote(Manager manager) {
    return manager.isApplier(MANAGER) || manager.isUpdater(MANAGER);
  }

  @Override
  public boolean hasLeftSigns(Submission submission) {
    return Delivery.super.hasLeftSigns(submission)
        || submission.storedHas("annotations", TRACKING_ID);
  }

  /** Options on the Application show only in how Argo CD has written so far. */
  @Override
  public List<Outcome> outcomes(Submission submission, Basis basis) throws CannotMergeException {
    if (option(submission.file(), "ServerSideApply=false").isPresent()) {
      return List.of(Outcome.likeliest(clientSide(submission, basis)));
    }
    Optional<Instant> applied = submission.lastWrite(manager -> manager.isApplier(MANAGER));
    Optional<Instant> updated = submission.lastWrite(manager -> manager.isUpdater(MANAGER));
    if (option(submission.file(), "ServerSideApply=true").isPresent()
        || (applied.isPresent() && updated.isEmpty())) {
      return List.of(Outcome.likeliest(serverSide(submission, basis)));
    }
    List<Outcome> outcomes = new ArrayList<>();
    outcomes.add(Outcome.likeliest(clientSide(submission, basis)));
    if (applied.isPresent()) {
      outcomes.add(Outcome.assuming(APPLICATION_OPTIONS, serverSide(submission, basis)));
    }
    // An update that left no last-applied annotation may have been a replace.
    if (updated.isPresent() && !submission.storedHas("annotations", ClientSideApply.LAST_APPLIED)) {
      outcomes.add(Outcome.assuming(APPLICATION_OPTIONS, replace(submission, basis)));
    }
    return outcomes;
  }

  @Override
  public boolean isAddressed(Submission submission) {
    return replaces(submission).isPresent()
        || forces(submission).isPresent()
        || !Directive.listedIn(submission.file(), HOOK).isEmpty();
  }

  @Override
  public List<Outcome> steered(Submission submission, Outcome outcome) {
    return List.of(outcome.holding(steered(submission, outcome.applied())));
  }

  private static Applied steered(Submission submission, Applied update) {
    Optional<Directive> hook = syncHook(submission.file());
    if (hook.isPresent()) {
      return submission.recreated(update, Tool.ARGOCD, hook.get());
    }
    List<Directive> otherHooks = Directive.listedIn(submission.file(), HOOK);
    if (!otherHooks.isEmpty()) {
      return submission.passedOver(update, Tool.ARGOCD, otherHooks.get(0));
    }
    Optional<Directive> force = forces(submission);
    if (replaces(submission).isEmpty()) {
      return force.isPresent()
          ? submission.recreatedIfRefused(update, Tool.ARGOCD, force.get())
          : update;
    }
    if (force.isEmpty()) {
      return replace(submission, update.method().basis());
    }
    var both = new Directive(force.get().field(), SYNC_OPTIONS, "Force=true,Replace=true");
    return submission.recreated(update, Tool.ARGOCD, both);
  }

  /** Helm's keep annotation does not count: Argo CD obeys it only when the Application goes. */
  @Override
  public Optional<Directive> keeps(JsonNode stored) {
    return option(stored, "Prune=false");
  }

  /**
   * The Application that tracks an object. One outside Argo CD's namespace has that as a prefix.
   */
  static Optional<String> ownerOf(JsonNode stored) {
    return Cursor.at(stored)
        .get("metadata.annotations")
        .field(TRACKING_ID)
        .text()
        .map(id -> id.replaceFirst(":.*", "").replaceFirst(".*_", ""));
  }

  /** Argo CD runs Helm's hooks as its own, unless the object has one of those. */
  private static Optional<Directive> syncHook(JsonNode file) {
    return Directive.listedIn(file, HOOK).isEmpty()
        ? HelmAnnotations.installOrUpgradeHook(file)
        : Directive.listedIn(file, HOOK, SYNC_HOOKS);
  }

  private static Applied clientSide(Submission submission, Basis basis) {
    return submission.clientSide(ApplyMethod.clientSide(basis).by(Tool.ARGOCD));
  }

  private static Applied serverSide(Submission submission, Basis basis)
      throws CannotMergeException {
    return submission
        .serverSide(ApplyMethod.serverSide(basis, MANAGER, true).by(Tool.ARGOCD))
        .throughKubectl();
  }

  private static Applied replace(Submission submission, Basis basis) {
    return submission.whole(ApplyMethod.whole(basis).by(Tool.ARGOCD));
  }

  static Optional<Directive> replaces(Submission submission) {
    return submission.inEither(object -> option(object, "Replace=true"));
  }

  static Optional<Directive> forces(Submission submission) {
    return submission.inEither(object -> option(object, "Force=true"));
  }

  private static Optional<Directive> option(JsonNode object, String option) {
    return Directive.listedIn(object, SYNC_OPTIONS, Set.of(option));
  }
}
