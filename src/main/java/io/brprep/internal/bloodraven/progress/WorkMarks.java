package io.brprep.internal.bloodraven.progress;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.document.Cursor;
import java.util.HashMap;
import java.util.Map;

/**
 * The fields of a stored group that tell one run of a long operation from the next. They say
 * nothing about health, so only a watch reads them. A text is empty where the group has none.
 *
 * @param restoreRun the times of the last in-place restore
 * @param restoreAsked the token by which the spec asks for a restore
 * @param restoreDone the token of the last restore that has loaded its dump
 * @param cloneTransition when a clone last began or ended
 * @param keyringVersions by site
 * @param rolloutCompleted when an upgrade of the operator was last through with the group
 * @param renderer the running operator's mark for the Deployments that it has rendered
 */
public record WorkMarks(
    String restoreRun,
    String restoreAsked,
    String restoreDone,
    String cloneTransition,
    Map<String, String> keyringVersions,
    String rolloutCompleted,
    String renderer,
    String cacheImage,
    String cachePhase) {

  public static WorkMarks of(JsonNode group) {
    Cursor root = Cursor.at(group);
    Cursor restore = root.get("status.restoreInPlace");
    Map<String, String> keyrings = new HashMap<>();
    for (Cursor site : root.get("status.encryptionAtRest.sites").items()) {
      keyrings.put(site.field("name").textOrEmpty(), site.field("keyringVersion").node().asText());
    }
    return new WorkMarks(
        (restore.field("startTime").textOrEmpty()
                + " "
                + restore.field("completionTime").textOrEmpty())
            .strip(),
        root.get("spec.restoreInPlace.confirm").textOrEmpty(),
        restore.field("confirmTokenUsed").textOrEmpty(),
        root.get("status.conditions").items().stream()
            .filter(condition -> condition.field("type").is("Bootstrapping"))
            .map(condition -> condition.field("lastTransitionTime").textOrEmpty())
            .collect(joining()),
        keyrings,
        root.get("status.rollout.completedTime").textOrEmpty(),
        root.get("status.rollout.renderer").textOrEmpty(),
        root.get("spec.dragonfly.image").textOrEmpty(),
        root.get("status.dragonfly.phase").textOrEmpty());
  }

  /** The mark that changes when the expected operation has run. */
  String of(Expectation expected) {
    return switch (expected.witness()) {
      case RESTORE_RUN -> restoreRun;
      case RECLONE_RUN -> cloneTransition;
      case KEYRING_ROTATION -> keyringVersions.getOrDefault(expected.subject(), "");
      case OPERATOR_ROLLOUT -> rolloutCompleted;
      default -> "";
    };
  }
}
