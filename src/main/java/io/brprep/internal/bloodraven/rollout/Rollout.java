package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.Cost;
import io.brprep.internal.bloodraven.eviction.Displacement;
import io.brprep.internal.bloodraven.eviction.Disruption;
import io.brprep.internal.bloodraven.eviction.Evictions;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.core.Fact;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The prediction for one group, made once. The plan, the checks, the gate and the rollback path
 * read it.
 *
 * @param start the state of the group as it runs
 * @param requests the annotations by which the file asks for work
 * @param plan empty if no site restarts or is promoted
 */
public record Rollout(
    Situation situation,
    GroupState start,
    List<Request> requests,
    Optional<Plan> plan,
    Displacement displacement,
    List<Doubt> doubts) {

  /** Each move looks at every site, and the server admits no more than 16. */
  static final int MOST_SITES = 256;

  /** Runs the operator's model. */
  public static Rollout predict(Situation situation) {
    Group proposal = situation.proposal();
    List<Request> requests = Request.addedBy(proposal, situation.stored());
    GroupState start = situation.state(pending(situation, requests));
    List<Doubt> doubts = new ArrayList<>(situation.transition().doubts());
    doubts.addAll(Doubts.aboutChange(situation));
    boolean drifts = !situation.drifted().isEmpty();
    boolean understood = proposal.strategy().isOrdered() || proposal.strategy().isRecreate();
    if (drifts && !understood) {
      doubts.add(Doubt.Kind.UNKNOWN_STRATEGY.of(proposal.strategy().name()));
    }
    Course course = new Course(List.of(), List.of(), List.of(), start);
    boolean acts = drifts ? understood : !start.pending().isEmpty();
    if (acts && start.sites().size() > MOST_SITES) {
      doubts.add(Doubt.Kind.TOO_MANY_SITES.of("spec.sites"));
      acts = false;
    }
    if (acts) {
      course = Course.of(new Operator(proposal, !situation.lacksReplicationUser()), start);
      doubts.addAll(Doubts.aboutCourse(situation, start, course));
    } else {
      situation
          .operation()
          .asFailover()
          .flatMap(failover -> Doubts.aboutStaying(failover.site(), situation.stored(), start))
          .ifPresent(doubts::add);
    }
    var displacement =
        new Displacement(
            Disruptions.of(situation, start, course), course.demotesPrimary(), situation.cluster());
    Optional<Plan> plan = Optional.empty();
    if (acts) {
      plan =
          Optional.of(plan(situation, start, course, evictions(displacement, situation, doubts)));
    }
    return new Rollout(situation, start, requests, plan, displacement, doubts);
  }

  public Disruption disruption() {
    return displacement.disruption();
  }

  /** Whether the steps, or that there are none, can be relied on. */
  public boolean isPredicted() {
    return doubts.stream().noneMatch(Doubt::touchesSteps);
  }

  /** The standby that this promotes or, with no plan, that the next update would. */
  public Optional<String> nextPrimary() {
    return plan.isPresent() ? plan.get().successor() : Updates.successor(start);
  }

  /** Whether a planned failover could promote the site as things stand. */
  public boolean isPromotable(String site) {
    return start.site(site).filter(state -> state.unpromotable().isEmpty()).isPresent();
  }

  /** The evictions with their budgets, if nodes get the taint. What is unread becomes a doubt. */
  private static Optional<Evictions> evictions(
      Displacement displacement, Situation situation, List<Doubt> doubts) {
    if (!displacement.taintsNodes()) {
      return Optional.empty();
    }
    var budgets = situation.cluster().budgetsByNamespace();
    displacement
        .evictions()
        .use(known -> {}, gap -> doubts.add(new Doubt.Unread(Doubt.Topic.EVICTIONS, gap)));
    if (!(displacement.evictions() instanceof Fact.Known<Evictions> known)) {
      return Optional.empty();
    }
    Evictions found = known.value();
    if (!found.pods().isEmpty()) {
      budgets.use(
          all -> {}, gap -> doubts.add(new Doubt.Unread(Doubt.Topic.DISRUPTION_BUDGETS, gap)));
    }
    return Optional.of(budgets.fold(found::coveredBy, gap -> found));
  }

  /** What comes before any drift. An update and a rotation are nothing but drift. */
  private static List<Operation> pending(Situation situation, List<Request> requests) {

    return Stream.concat(
            Stream.of(situation.operation()),
            requests.stream().flatMap(request -> request.operation().stream()))
        .filter(operation -> operation.hasMoves(situation.stored()))
        .distinct()
        .toList();
  }

  private static Plan plan(
      Situation situation, GroupState start, Course course, Optional<Evictions> evictions) {
    Group stored = situation.stored();

    List<Effect> effects = Effects.of(situation, start, course, evictions);
    return new Plan(
        start.pending().isEmpty() ? situation.operation() : start.pending().get(0),
        situation.proposal().strategy(),
        situation.change().stream()
            .flatMap(change -> change.with(Cost.Effect.RESTARTS).stream())
            .map(Change.Field::path)
            .distinct()
            .toList(),
        situation.imageMove().filter(unused -> !situation.drifted().isEmpty()),
        stored.activeSite(),
        stored.status().isPresent(),
        members(stored),
        members(situation.proposal()),
        course.steps(),
        course.end().active().filter(site -> !mayFailOverLater(effects)),
        course.skipped(),
        course.blockers(),
        course.refusals(),
        effects,
        Alert.firedBy(stored, start, course, effects),
        evictions);
  }

  private static boolean mayFailOverLater(List<Effect> effects) {
    return effects.stream()
        .anyMatch(
            effect ->
                effect instanceof Effect.Outage outage && !outage.heirsAfterCooldown().isEmpty());
  }

  private static List<Plan.Member> members(Group group) {
    return group.sites().stream().map(site -> new Plan.Member(site.name(), site.role())).toList();
  }
}
