package io.brprep.internal.assess.result;

import io.brprep.internal.assess.gate.Gate;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.OutOfScope;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The result of a run.
 *
 * @param cluster present if a cluster was read
 * @param unchecked the SKIPs that belong to no group
 * @param newOnly whether the formats that people read leave out the groups with nothing new
 * @param fleet present if the groups are ordered in waves
 */
public record Report(
    Optional<ClusterOrigin> cluster,
    List<GroupResult> groups,
    List<Unchecked> unchecked,
    List<OutOfScope> outOfScope,
    List<Failure> errors,
    Leftovers leftovers,
    boolean newOnly,
    Optional<Fleet> fleet) {

  /** Without waves. */
  public Report(
      Optional<ClusterOrigin> cluster,
      List<GroupResult> groups,
      List<Unchecked> unchecked,
      List<OutOfScope> outOfScope,
      List<Failure> errors,
      Leftovers leftovers,
      boolean newOnly) {
    this(cluster, groups, unchecked, outOfScope, errors, leftovers, newOnly, Optional.empty());
  }

  /** An input that gave no verdict. The message names it too. */
  public record Failure(String source, String message) {}

  /** How a run ends. The first that applies wins. */
  public enum Outcome {
    UNUSABLE(2),
    REFUSED(1),
    NOT_MET(3),
    PASSED(0);

    private final int exitCode;

    Outcome(int exitCode) {
      this.exitCode = exitCode;
    }

    public int exitCode() {
      return exitCode;
    }
  }

  /** A run that ended before it could judge anything. */
  public static Report failed(String source, UnusableException cause) {
    return new Report(
        Optional.empty(),
        List.of(),
        List.of(),
        List.of(),
        List.of(new Failure(source, String.valueOf(cause.getMessage()))),
        Leftovers.NONE,
        false);
  }

  public Outcome outcome(List<FailThreshold> thresholds) {
    if (!errors.isEmpty() || (hasNoGroup() && !touchesNoGroup())) {
      return Outcome.UNUSABLE;
    }
    if (refused() > 0) {
      return Outcome.REFUSED;
    }
    boolean missed =
        !Objection.ownMissedThresholds(this, thresholds).isEmpty()
            || groups.stream()
                .anyMatch(group -> !Objection.missedThresholds(group, thresholds).isEmpty());
    return missed ? Outcome.NOT_MET : Outcome.PASSED;
  }

  public Report withEach(UnaryOperator<GroupResult> edit) {
    return withGroups(groups.stream().map(edit));
  }

  public Report plus(List<GroupResult> more) {
    return withGroups(Stream.concat(groups.stream(), more.stream()));
  }

  private Report withGroups(Stream<GroupResult> others) {
    return new Report(
        cluster, others.toList(), unchecked, outOfScope, errors, leftovers, newOnly, fleet);
  }

  public Report inWaves(Fleet order) {
    return new Report(
        cluster, groups, unchecked, outOfScope, errors, leftovers, newOnly, Optional.of(order));
  }

  /** The groups whose change is due now, which a watch follows: the first wave, or else all. */
  public List<GroupResult> due() {
    if (fleet.isEmpty()) {
      return groups;
    }
    Set<ObjectId> first = Set.copyOf(fleet.get().firstWave());
    return groups.stream().filter(group -> first.contains(group.id())).toList();
  }

  /** The run's one gate, which is that of the first wave or of the one group that changes. */
  public Optional<Gate> gate() {
    return fleet.isPresent()
        ? fleet.get().gate()
        : groups.stream().flatMap(group -> group.gate().stream()).findFirst();
  }

  /** Whether a cluster has groups, and the operation that was asked about touches none of them. */
  public boolean touchesNoGroup() {
    return hasNoGroup() && errors.isEmpty() && cluster.isPresent();
  }

  /** The groups that the text, the table and the change record show. */
  public List<GroupResult> shown() {
    return newOnly ? groups.stream().filter(group -> !group.isUneventful()).toList() : groups;
  }

  /** Whether there is more to tell than the lines of one group. */
  public boolean needsSummary() {
    return isPlural() || !leftovers.equals(Leftovers.NONE) || shown().size() < groups.size();
  }

  /** Whether the run found no group to say anything of. */
  public boolean hasNoGroup() {
    return groups.isEmpty() && leftovers.kept().isEmpty();
  }

  public long refused() {
    return groups.stream().filter(group -> !group.applyable()).count();
  }

  /** Whether the run saw more than one thing, so that its output must tell them apart. */
  public boolean isPlural() {
    return groups.size() + outOfScope.size() + errors.size() > 1;
  }
}
