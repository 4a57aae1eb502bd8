package io.brprep.internal.pipeline.load;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Proposer;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.progress.SavedPlans;
import io.brprep.internal.bloodraven.progress.WatchPlan;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.StoredObjects;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The groups of a saved plan as they are now, with that plan as what a watch follows. */
public record PlannedGroups(SavedPlans.Saved saved) implements LiveLoader {
  private static final Fact<Optional<JsonNode>> NOT_STORED = Fact.known(Optional.empty());

  /**
   * A group that is not stored is no error: it is yet to be created, or its plan has deviated.
   *
   * @throws UnusableException if the plans were made for another cluster, or for a namesake
   */
  @Override
  public Loaded load(Proposer proposer, StoredObjects cluster, LoadLog log) {
    String server = cluster.source().origin().server();
    if (!saved.server().equals(server)) {
      throw new UnusableException(
          "--plan: the report was made for another cluster, %s; context %s is %s"
              .formatted(saved.server(), cluster.context(), server));
    }
    cluster.requireGroups();
    Map<ObjectId, WatchPlan> plans = plans();
    Loaded loaded =
        NamedGroups.propose(
            Maps.filterValues(cluster.groups(plans.keySet()), answer -> !NOT_STORED.equals(answer)),
            proposer,
            cluster,
            log);
    for (Proposal proposal : loaded.proposals()) {
      requireSameGroup(requireNonNull(plans.get(proposal.group().id())), proposal.group());
    }
    return loaded;
  }

  /** After an error no watch begins, so it does not matter which groups are absent. */
  @Override
  public Report complete(Report report, StoredObjects cluster) {
    if (!report.errors().isEmpty()) {
      return report;
    }
    Map<ObjectId, WatchPlan> plans = plans();
    Set<ObjectId> stored = report.groups().stream().map(GroupResult::id).collect(toSet());
    Supplier<Generation> served = Suppliers.memoize(cluster::servedGeneration);
    return report
        .plus(
            plans.values().stream()
                .filter(plan -> !stored.contains(plan.group()))
                .map(plan -> GroupResult.ofAbsent(plan, served.get()))
                .toList())
        .withEach(
            group -> group.followed(Optional.ofNullable(plans.get(group.id())), Optional.empty()));
  }

  private Map<ObjectId, WatchPlan> plans() {
    Map<ObjectId, WatchPlan> plans = new LinkedHashMap<>();
    saved.plans().forEach(plan -> plans.put(plan.group(), plan));
    return plans;
  }

  private static void requireSameGroup(WatchPlan plan, Group group) {
    Optional<String> planned = plan.origin().map(WatchPlan.Origin::uid);
    Optional<String> stored = group.metadata().uid();
    if (planned.isPresent() && stored.isPresent() && !planned.equals(stored)) {
      throw new UnusableException(
          "--plan: the report was made for another group named %s, with uid %s"
              .formatted(group.id(), planned.get()));
    }
  }
}
