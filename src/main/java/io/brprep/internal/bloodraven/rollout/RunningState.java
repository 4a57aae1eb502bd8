package io.brprep.internal.bloodraven.rollout;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.Cost;
import io.brprep.internal.bloodraven.change.PendingCosts;
import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.LongOperations;
import io.brprep.internal.bloodraven.group.PodTraits.Part;
import io.brprep.internal.bloodraven.health.GroupHealth;
import io.brprep.internal.bloodraven.health.PodDifference;
import io.brprep.internal.bloodraven.health.Reason;
import io.brprep.internal.bloodraven.health.RunningPods;
import io.brprep.internal.bloodraven.health.StorageRestart;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Makes a transition start from what runs. Two specs tell what an edit does to pods that run the
 * first of them, and real pods need not:
 *
 * <ol>
 *   <li>A site that never got an edit does not restart when that is taken back.
 *   <li>A site that is behind restarts with the change, whatever the change is.
 *   <li>A restart loses the data of a site whose keyring is not safe in escrow.
 * </ol>
 */
public final class RunningState {
  private static final Map<Part, List<String>> FIELDS =
      Map.of(
          Part.IMAGE, List.of("spec.image"),
          Part.RESOURCES, List.of("spec.sites[].resources"),
          Part.SIDECAR_IMAGE, List.of("spec.sidecarImage", "spec.sidecar.image"),
          Part.SIDECAR_RESOURCES, List.of("spec.sidecarResources", "spec.sidecar.resources"),
          Part.POD_SECURITY_CONTEXT, List.of("spec.podSecurityContext"),
          Part.CONTAINER_SECURITY_CONTEXT, List.of("spec.containerSecurityContext"));

  private static final Gap NO_OPERATOR =
      new Gap(
          Gap.Cause.STALE,
          "status",
          "the operator is not running, so it restarts and promotes no site until it is back");

  private final Group stored;
  private final Group proposal;
  private final Change edits;
  private final Set<String> staying;

  private RunningState(Group stored, Group proposal, Change edits) {
    this.stored = stored;
    this.proposal = proposal;
    this.edits = edits;
    this.staying = new LinkedHashSet<>(proposal.sitesByName().keySet());
    staying.retainAll(Sets.union(edits.drifted(), edits.undisturbed()));
  }

  /**
   * The transition as the operator will really make it.
   *
   * @param stored its stored group, without what is outdated in the status
   * @param hasServer false for a snapshot, whose maker chooses the kinds of object that count
   */
  public static Transition amend(
      Transition planned,
      Group stored,
      Fact<RunningPods> pods,
      GroupHealth health,
      boolean hasServer) {
    List<Doubt> doubts = new ArrayList<>(planned.doubts());
    Optional<Change> change = planned.change();
    if (change.isPresent()) {
      var state = new RunningState(stored, planned.proposal(), change.get());
      Change real = change.get();
      if (state.takesEarlierEditsAlong(planned.operation(), health)) {
        real = pods.fold(state::startingFrom, gap -> state.withoutPods());
        if (hasServer && !real.undisturbed().isEmpty()) {
          pods.use(known -> {}, gap -> doubts.add(new Doubt.Unread(Doubt.Topic.PLAN, gap)));
        }
      }
      if (!real.fields().isEmpty() && !health.of(Reason.Kind.OPERATOR_NOT_RUNNING).isEmpty()) {
        doubts.add(new Doubt.Unread(Doubt.Topic.PLAN, NO_OPERATOR));
      }
      change = Optional.of(real.plus(state.keyringLosses(real, planned.operation(), health)));
    }
    return new Transition(stored, planned.proposal(), change, planned.operation(), doubts);
  }

  /** Whether {@link #amend} has found that no operator runs. */
  static boolean lacksOperator(Transition amended) {
    return amended.doubts().stream().map(Doubt::gap).anyMatch(NO_OPERATOR::equals);
  }

  /** With nothing new, an update that is under way is a finding, and not this run's plan. */
  private boolean takesEarlierEditsAlong(Operation operation, GroupHealth health) {
    boolean updating = !health.of(Reason.Kind.UPDATE_RUNNING, Reason.Kind.UPDATE_STALLED).isEmpty();
    boolean isEdit =
        operation.action() == Operation.Action.UPDATE
            || operation.action() == Operation.Action.ROTATE;
    return isEdit && !(updating && edits.fields().isEmpty());
  }

  private Change startingFrom(RunningPods pods) {
    Stream<Change.Field> own = edits.fields().stream().map(edit -> narrowed(edit, pods));
    return new Change(List.of(), Set.of(), staying)
        .plus(Stream.concat(own, behind(pods).stream()).toList());
  }

  /** A saved status still shows a request to restart a site for its volume. */
  private Change withoutPods() {
    return edits.plus(
        StorageRestart.of(stored).stream()
            .filter(request -> StorageRestart.of(proposal).equals(Optional.of(request)))
            .map(
                request ->
                    PendingCosts.behind(
                        Annotation.STORAGE_RESTART.path(),
                        List.of(request.site()),
                        Optional.empty(),
                        true))
            .toList());
  }

  private Change.Field narrowed(Change.Field edit, RunningPods pods) {
    Optional<Part> part = partOf(edit.path());
    if (part.isEmpty() || edit.cost().effect() != Cost.Effect.RESTARTS) {
      return edit;
    }
    List<String> touched = edit.cost().sites().among(staying);
    List<String> restarting =
        touched.stream().filter(site -> !pods.isAlreadyAt(proposal, site, part.get())).toList();
    return restarting.equals(touched) ? edit : PendingCosts.takenBack(edit, restarting);
  }

  private static Optional<Part> partOf(FieldPath path) {
    String shape = path.shape() + ".";
    return FIELDS.entrySet().stream()
        .filter(entry -> entry.getValue().stream().anyMatch(field -> shape.startsWith(field + ".")))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** One field for each part of the spec that some pod lacks, and would still lack. */
  private List<Change.Field> behind(RunningPods pods) {
    Map<FieldPath, Set<String>> sitesByField = new LinkedHashMap<>();
    Map<FieldPath, PodDifference> examples = new HashMap<>();
    for (String site : staying) {
      for (PodDifference difference : pods.differences(site)) {
        if (difference.restartsUnder(proposal.strategy())
            && pods.outlives(difference, site, proposal)) {
          FieldPath field = difference.field(proposal, site);
          sitesByField.computeIfAbsent(field, unused -> new LinkedHashSet<>()).add(site);
          examples.putIfAbsent(field, difference);
        }
      }
    }
    return examples.isEmpty()
        ? List.of()
        : sitesByField.entrySet().stream()
            .map(
                each ->
                    field(
                        each.getKey(),
                        each.getValue(),
                        Objects.requireNonNull(examples.get(each.getKey()))))
            .toList();
  }

  private static Change.Field field(FieldPath path, Set<String> sites, PodDifference example) {
    Part part = example.trait().part();
    Optional<String> values =
        example
            .running()
            .filter(unused -> part == Part.IMAGE || part == Part.SIDECAR_IMAGE)
            .map(running -> Words.abridge(running) + " -> " + Words.abridge(example.stated()));
    return PendingCosts.behind(
        path, List.copyOf(sites), values, !part.causesDrift() || part == Part.STORAGE_RESTART);
  }

  /** An update leaves an unsealed keyring alone until its keys are in escrow. A drain does not. */
  private List<Change.Field> keyringLosses(Change change, Operation operation, GroupHealth health) {
    Set<String> drained = operation.drainedSites();
    List<Reason> risks = health.of(Reason.Kind.KEYRING_AT_RISK);
    Set<String> atRisk = risks.stream().flatMap(risk -> risk.sites().stream()).collect(toSet());
    boolean anyMayBe = risks.stream().anyMatch(risk -> risk.sites().isEmpty());
    List<Change.Field> losses = new ArrayList<>();
    for (String site : Sets.union(change.drifted(), new TreeSet<>(drained))) {
      if (atRisk.contains(site)) {
        losses.add(PendingCosts.keyring(site, true));
      } else if (anyMayBe || (drained.contains(site) && isUnsealed(site))) {
        losses.add(PendingCosts.keyring(site, false));
      }
    }
    return losses;
  }

  private boolean isUnsealed(String site) {
    return stored
        .status()
        .flatMap(status -> status.operations().keyring(site))
        .filter(LongOperations.Keyring::isUnsealed)
        .isPresent();
  }
}
