package io.brprep.internal.bloodraven.group.decode;

import io.brprep.internal.bloodraven.group.LongOperations;
import io.brprep.internal.bloodraven.group.LongOperations.Keyring;
import io.brprep.internal.bloodraven.group.LongOperations.OperatorRollout;
import io.brprep.internal.bloodraven.group.LongOperations.Reclones;
import io.brprep.internal.bloodraven.group.LongOperations.RestoreRun;
import io.brprep.internal.bloodraven.group.LongOperations.VolumeGrowth;
import io.brprep.internal.document.Cursor;
import java.util.Optional;

/** Converts what a status says of restores, keyrings, volumes and the operator's own upgrade. */
final class OperationStatuses {
  private OperationStatuses() {}

  static LongOperations from(Cursor status) {
    Cursor encryption = status.field("encryptionAtRest");
    Cursor fence = status.field("restoreOfflineFence");
    return new LongOperations(
        restore(status.field("restore")),
        restore(status.field("restoreInPlace")),
        fence.exists() && !fence.isFalse(),
        status.field("restoreReclones").present().map(OperationStatuses::reclones),
        Sites.byName(
            encryption.field("sites").items().stream().map(OperationStatuses::keyring).toList(),
            Keyring::site),
        Sites.byName(
            status.get("storage.sites").items().stream().map(OperationStatuses::volume).toList(),
            VolumeGrowth::site),
        rollout(status.field("rollout")));
  }

  private static Optional<RestoreRun> restore(Cursor run) {
    return run.field("phase")
        .text()
        .map(
            phase ->
                new RestoreRun(
                    phase, run.field("jobName").text(), Statuses.words(run), neverLoaded(run)));
  }

  /** It has ended without having begun, or has left the request's confirm unspent. */
  private static boolean neverLoaded(Cursor run) {
    return (run.has("completionTime") && !run.has("startTime") && !run.has("confirmTokenUsed"))
        || run.field("runConfirm")
            .text()
            .filter(confirm -> !run.field("confirmTokenUsed").is(confirm))
            .isPresent();
  }

  private static Reclones reclones(Cursor reclones) {
    return new Reclones(
        reclones.field("phase").textOrEmpty(),
        reclones.field("pending").texts(),
        reclones.field("failures").items().stream()
            .map(failure -> failure.text().orElseGet(() -> Statuses.words(failure)))
            .filter(words -> !words.isEmpty())
            .toList());
  }

  private static Keyring keyring(Cursor site) {
    return new Keyring(
        site.field("name").node().asText(),
        site.field("phase").textOrEmpty(),
        site.field("unsealReason").textOrEmpty(),
        site.field("keyringSecret").text(),
        Statuses.words(site));
  }

  private static VolumeGrowth volume(Cursor site) {
    return new VolumeGrowth(
        site.field("name").node().asText(),
        site.field("phase").textOrEmpty(),
        site.field("desiredSize").textOrEmpty(),
        site.field("requestedSize").textOrEmpty(),
        site.field("capacity").textOrEmpty(),
        site.field("message").textOrEmpty());
  }

  private static Optional<OperatorRollout> rollout(Cursor rollout) {
    return rollout
        .field("phase")
        .text()
        .map(
            phase ->
                new OperatorRollout(phase, Statuses.words(rollout), rollout.has("deferredTime")));
  }
}
