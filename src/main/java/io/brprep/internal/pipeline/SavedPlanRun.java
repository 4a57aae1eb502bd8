package io.brprep.internal.pipeline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.assess.Preflight;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.admission.InstalledDefinition;
import io.brprep.internal.bloodraven.progress.SavedPlans;
import io.brprep.internal.bloodraven.progress.WatchPlan;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.StoredObjects;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reports on the groups of a saved plan as they are now, with that plan as their baseline. */
public record SavedPlanRun(Preflight preflight, StoredObjects cluster) {
  private static final Fact<Optional<JsonNode>> NOT_STORED = Fact.known(Optional.empty());

  /**
   * Reads the groups.
   *
   * @throws UnusableException if the plans were made for another cluster, or for a namesake
   */
  public Report of(SavedPlans.Saved saved) {
    String server = cluster.origin().server();
    if (!saved.server().equals(server)) {
      throw new UnusableException(
          "--plan: the report was made for another cluster, %s; context %s is %s"
              .formatted(saved.server(), cluster.origin().context(), server));
    }
    Map<ObjectId, WatchPlan> plans = new LinkedHashMap<>();
    saved.plans().forEach(plan -> plans.put(plan.group(), plan));
    return asTheyAre(plans)
        .withEach(
            group -> {
              WatchPlan plan = requireNonNull(plans.get(group.id()));
              requireSameGroup(plan, group);
              return group.followed(Optional.of(plan), Optional.empty());
            });
  }

  /** A group that is not stored is no error: it is yet to be created, or its plan has deviated. */
  private Report asTheyAre(Map<ObjectId, WatchPlan> plans) {
    cluster.requireGroups();
    Map<ObjectId, Fact<Optional<JsonNode>>> answers =
        new LinkedHashMap<>(cluster.groups(plans.keySet()));
    List<WatchPlan> absent =
        plans.values().stream()
            .filter(plan -> NOT_STORED.equals(answers.get(plan.group())))
            .toList();
    answers.values().removeIf(NOT_STORED::equals);
    Report report =
        answers.isEmpty()
            ? new Report(Optional.of(cluster.origin()), List.of(), List.of(), List.of(), List.of())
            : new ClusterRun(preflight, cluster).of(answers);
    if (absent.isEmpty()) {
      return report;
    }
    Generation served = servedGeneration();
    return report.plus(absent.stream().map(plan -> GroupResult.ofAbsent(plan, served)).toList());
  }

  private Generation servedGeneration() {
    return cluster.installed() instanceof InstalledDefinition.Read read
        ? read.definition().generation()
        : Release.serving(cluster.store().versionOfGroups().orElseThrow(), Generation.V1_6)
            .generation();
  }

  private static void requireSameGroup(WatchPlan plan, GroupResult group) {
    Optional<String> planned = plan.origin().map(WatchPlan.Origin::uid);
    Optional<String> stored =
        group.rollout().flatMap(each -> each.situation().stored().metadata().uid());
    if (planned.isPresent() && stored.isPresent() && !planned.equals(stored)) {
      throw new UnusableException(
          "--plan: the report was made for another group named %s, with uid %s"
              .formatted(group.id(), planned.get()));
    }
  }
}
