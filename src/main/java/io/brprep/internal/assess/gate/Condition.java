package io.brprep.internal.assess.gate;

/** One thing that must be true before a window opens. */
public record Condition(Id id, Answer answer) {
  /** The conditions, cheapest first. Their ids are a promise to scripts. */
  public enum Id {
    COMMUNICATION(
        true,
        "Send the notice from -o markdown, and record it under communication in the evidence"
            + " file."),
    PREFLIGHT(
        false,
        "Correct each reject and defect or override a defect with --ignore, and get the rights for"
            + " what was skipped."),
    HEALTH(
        false,
        "Wait until the group is at rest, or repair it; kubectl bloodraven status shows each"
            + " site."),
    BACKUP(
        false,
        "Run kubectl bloodraven backup and then verify-backup, with a profile that writes outside"
            + " the cluster."),
    ETCD_SNAPSHOT(
        true,
        "Take and verify an etcd snapshot, copy it off the cluster, and record it under"
            + " etcdSnapshot."),
    ROLLBACK(true, "Test the rollback path on another group, and record it under rollback."),
    CAPACITY(false, "Add or uncordon nodes that the evicted pods may use, or scale them down."),
    DRAIN_REHEARSAL(
        true, "Rehearse the drain of the active site's nodes, and record it under drainRehearsal.");

    private final boolean attested;
    private final String remedy;

    Id(boolean attested, String remedy) {
      this.attested = attested;
      this.remedy = remedy;
    }

    /** Whether it rests on somebody's word in the evidence file, rather than on a measurement. */
    public boolean isAttested() {
      return attested;
    }

    /** What to do if it has failed. */
    public String remedy() {
      return remedy;
    }
  }

  /** What the answer rests on. Evidence is marked, so that nobody takes it for a measurement. */
  public String detail() {
    boolean attested = id.isAttested() && answer.state() != Answer.State.UNKNOWN;
    return answer.detail() + (attested ? " [attested, not measured]" : "");
  }

  /** What to do about it, if it is not met. */
  public String remedy() {
    if (answer.state() != Answer.State.UNKNOWN || id.isAttested()) {
      return id.remedy;
    }
    return id == Id.PREFLIGHT
        ? "Settle each check that it names: -o wide says why one gave no answer, and --explain ID"
            + " what to do."
        : "Settle what it names, which may take a cluster or the right to read more of it.";
  }

  public boolean isMet() {
    return answer.state() == Answer.State.MET;
  }
}
