package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.Cost;
import io.brprep.internal.bloodraven.change.Edit;
import io.brprep.internal.bloodraven.change.SiteScope;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Edits that do not do what they seem to. */
final class ChangeChecks {
  private ChangeChecks() {}

  static void noUpgradePath(Subject subject, Findings findings) {
    Optional<Generation> ofOperator =
        subject.rollout().flatMap(rollout -> rollout.situation().operation().newGeneration());
    if (ofOperator.isPresent() && ofOperator.get() != subject.group().release().generation()) {
      findings.add(
          FieldPath.of("spec"),
          "the group has the fields of operator %s, and the new operator takes those of %s; no upgrade leads from one to the other"
              .formatted(subject.group().release().generation().label(), ofOperator.get().label()));
    }
    Generation proposed = subject.group().release().generation();
    subject
        .running()
        .map(running -> running.release().generation())
        .filter(stored -> stored != proposed)
        .ifPresent(
            stored ->
                findings.add(
                    FieldPath.of("spec"),
                    "the stored group has the fields of operator %s and the file those of %s; no update leads from one to the other"
                        .formatted(stored.label(), proposed.label())));
  }

  static void ignored(Subject subject, Findings findings) {
    DeliveryChecks.passedOver(subject, findings);
    for (Change.Field field : fields(subject, Cost.Effect.IGNORED)) {
      findings.about(
          field.path(), "the edit has no effect: " + field.cost().reason(), field.cost().remedy());
    }
    if (subject.group().has(Release.Trait.GROWS_CLAIMS)) {
      subject.group().sites().stream()
          .filter(site -> grows(subject, site))
          .forEach(site -> growth(subject, site, findings));
    }
  }

  private static boolean grows(Subject subject, Site site) {
    return subject
        .running()
        .flatMap(running -> running.site(site.name()))
        .flatMap(Site::storageSize)
        .flatMap(before -> site.storageSize().filter(size -> size.isAbove(before)))
        .isPresent();
  }

  private static void growth(Subject subject, Site site, Findings findings) {
    findings.given(
        subject.cluster().storageClasses(),
        classes ->
            site.storageClass()
                .flatMap(name -> StorageChecks.find(classes, name))
                .filter(storage -> !storage.expands())
                .ifPresent(
                    storage ->
                        findings.about(
                            site.path().field("storage").field("size"),
                            "the edit has no effect: StorageClass "
                                + storage.name()
                                + " does not allow the claim of site "
                                + site.name()
                                + " to grow",
                            Optional.of(
                                "Set allowVolumeExpansion on the class, if its driver supports"
                                    + " that."))));
  }

  /** An edit is not dormant on a site that this same change restarts. */
  static void dormant(Subject subject, Findings findings) {
    Set<String> undisturbed = subject.change().map(Change::undisturbed).orElse(Set.of());
    Map<SiteScope, List<String>> waitingIn = new HashMap<>();
    for (Change.Field field : fields(subject, Cost.Effect.DORMANT)) {
      List<String> waiting =
          waitingIn.computeIfAbsent(field.cost().sites(), scope -> scope.among(undisturbed));
      if (!waiting.isEmpty()) {
        findings.about(
            field.path(),
            "the edit restarts nothing, and lies dormant until the next restart of "
                + Words.few(waiting));
      }
    }
  }

  static void revertsEdit(Subject subject, Findings findings) {
    for (Edit edit : subject.proposal().delivery().undone()) {
      findings.about(
          edit.path(),
          "applying the file undoes an edit that was made to the stored group by hand");
    }
  }

  private static List<Change.Field> fields(Subject subject, Cost.Effect effect) {
    return subject.change().map(change -> change.with(effect)).orElse(List.of());
  }
}
