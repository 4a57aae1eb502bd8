package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The annotations that both versions of Helm obey. */
final class HelmAnnotations {
  static final String RELEASE_NAME = "meta.helm.sh/release-name";

  private static final String HOOK = "helm.sh/hook";
  private static final Set<String> UPGRADE_HOOKS = Set.of("pre-upgrade", "post-upgrade");
  private static final Set<String> INSTALL_HOOKS = Set.of("pre-install", "post-install");

  private HelmAnnotations() {}

  static boolean isHook(JsonNode file) {
    return !Directive.listedIn(file, HOOK).isEmpty();
  }

  static Optional<Directive> installOrUpgradeHook(JsonNode file) {
    return Directive.listedIn(file, HOOK, Sets.union(INSTALL_HOOKS, UPGRADE_HOOKS));
  }

  /** An upgrade deletes and creates its own hooks, and does not touch those of other events. */
  static Outcome steered(Submission submission, Outcome outcome, Tool helm) {
    List<Directive> hooks = Directive.listedIn(submission.file(), HOOK);
    if (hooks.isEmpty()) {
      return outcome;
    }
    Optional<Directive> upgrade = Directive.listedIn(submission.file(), HOOK, UPGRADE_HOOKS);
    return outcome.holding(
        upgrade.isPresent()
            ? submission.recreated(outcome.applied(), helm, upgrade.get())
            : submission.passedOver(outcome.applied(), helm, hooks.get(0)));
  }

  static Optional<Directive> keeps(JsonNode stored) {
    return Directive.annotation(stored, "helm.sh/resource-policy", "keep");
  }
}
