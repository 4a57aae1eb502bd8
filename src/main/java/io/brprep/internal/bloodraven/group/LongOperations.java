package io.brprep.internal.bloodraven.group;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a status says of the work that takes the operator minutes or hours. The record of a piece of
 * work stays after it has ended.
 *
 * @param offlineFence whether a full restore still keeps clients out
 * @param keyrings by site; empty without encryption at rest
 * @param volumes by site
 */
public record LongOperations(
    Optional<RestoreRun> initialRestore,
    Optional<RestoreRun> restoreInPlace,
    boolean offlineFence,
    Optional<Reclones> reclones,
    Map<String, Keyring> keyrings,
    Map<String, VolumeGrowth> volumes,
    Optional<OperatorRollout> rollout) {

  LongOperations withoutRollout() {
    return new LongOperations(
        initialRestore,
        restoreInPlace,
        offlineFence,
        reclones,
        keyrings,
        volumes,
        Optional.empty());
  }

  public Optional<Keyring> keyring(String site) {
    return Optional.ofNullable(keyrings.get(site));
  }

  public Optional<VolumeGrowth> volume(String site) {
    return Optional.ofNullable(volumes.get(site));
  }

  /**
   * A restore, into a new group or in place.
   *
   * @param jobName present once the Job that loads the dump has been made
   * @param message the operator's reason and message, or empty
   * @param neverLoaded whether the record itself shows that no dump was loaded
   */
  public record RestoreRun(
      String phase, Optional<String> jobName, String message, boolean neverLoaded) {

    public boolean succeeded() {
      return phase.equals("Succeeded");
    }

    public boolean failed() {
      return phase.equals("Failed");
    }

    public boolean hasEnded() {
      return succeeded() || failed();
    }
  }

  /**
   * The clones that bring the followers in line after a full restore.
   *
   * @param failures the operator's words for each attempt that failed
   */
  public record Reclones(String phase, List<String> pending, List<String> failures) {
    /** After a failed restore the followers keep their data until a person decides. */
    public boolean isHeld() {
      return phase.equals("Held");
    }
  }

  /**
   * A site's keyring. It lives in the pod's memory, and a Secret holds it in escrow.
   *
   * @param unsealReason why it is open for new keys, or empty
   * @param escrowSecret the name of that Secret
   */
  public record Keyring(
      String site,
      String phase,
      String unsealReason,
      Optional<String> escrowSecret,
      String message) {

    public boolean isSealed() {
      return phase.equals("Sealed");
    }

    public boolean isBeingSealed() {
      return Set.of("Pending", "Unsealed", "Escrowed").contains(phase);
    }

    /** Whether mysqld may have made keys that the escrow does not have yet. */
    public boolean isUnsealed() {
      return phase.equals("Unsealed");
    }

    public boolean hasFailed() {
      return phase.equals("Failed");
    }

    public boolean isRotating() {
      return unsealReason.equals("Rotation");
    }
  }

  /**
   * How far a site's data claim has followed {@code storage.size}. A size is empty if not given.
   *
   * @param desiredSize the size in the spec that this entry speaks of
   * @param requestedSize what the claim asks for
   */
  public record VolumeGrowth(
      String site,
      String phase,
      String desiredSize,
      String requestedSize,
      String capacity,
      String message) {

    /** A claim that is larger than the spec asks has nothing left to do either. */
    public boolean isDone() {
      return phase.equals("Satisfied") || phase.equals("Underspecified");
    }

    public boolean isUnderWay() {
      return awaitsRemount() || Set.of("Pending", "Expanding", "Retrying").contains(phase);
    }

    public boolean awaitsRemount() {
      return phase.equals("FileSystemResizePending");
    }

    public boolean hasFailed() {
      return phase.equals("Failed") || phase.equals("Unsupported");
    }
  }

  /**
   * The group's place in the queue by which an upgraded operator restarts its groups.
   *
   * @param message the operator's reason and message, or empty
   * @param wasDeferred whether the queue has passed the group over, which sends it to the end
   */
  public record OperatorRollout(String phase, String message, boolean wasDeferred) {

    public boolean isQueued() {
      return phase.equals("Pending");
    }

    public boolean isRolling() {
      return phase.equals("Admitted") || phase.equals("Rolling");
    }

    public boolean isStalled() {
      return phase.equals("Stalled");
    }

    public boolean isComplete() {
      return phase.equals("Complete");
    }
  }
}
