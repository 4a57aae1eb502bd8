package io.brprep.internal.bloodraven.rollout;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.brprep.internal.core.FieldPath;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A plan in sentences, for the formats that people read. Nothing here is escaped yet. */
public record PlanWords(Plan plan) {
  private static final String WHY_STANDBY_FIRST =
      " (a replica may run a newer MySQL than its source; a source may not run a newer MySQL than"
          + " its replica)";
  private static final List<String> AFTER_ANY_PROMOTION =
      List.of(
          "lastFailover is stamped and consumes the anti-flap cooldown",
          "the DNSEndpoint A record flips");
  private static final Set<Move.Part> BESIDE_THE_HANDOFF =
      EnumSet.of(Move.Part.STANDBY, Move.Part.READER, Move.Part.DISASTER_RECOVERY);

  public String title() {
    return plan.goal().title().map(title -> title + thenDrift()).orElseGet(this::drift);
  }

  private String thenDrift() {
    return plan.causes().isEmpty() ? "" : ", then " + drift();
  }

  private String drift() {
    return plan.images()
        .map(move -> move.from() + " -> " + move.to())
        .orElseGet(
            () ->
                "restart for "
                    + plan.causes().stream().map(FieldPath::toString).collect(joining(", ")));
  }

  public String activeSiteNow() {
    return plan.activeSite().orElse("none")
        + (plan.observed() ? " (status.activeSite)" : " (assumed from declaration order)");
  }

  public List<String> steps() {
    return sentences(plan.steps());
  }

  /** The steps that move the primary or, if it stays, all of them. */
  public List<String> handoff() {
    if (plan.successor().isEmpty()) {
      return steps();
    }
    return sentences(
        plan.steps().stream()
            .filter(
                step ->
                    !(step instanceof Move.Restart restart
                        && BESIDE_THE_HANDOFF.contains(restart.part())))
            .toList());
  }

  /** What follows any promotion, if there is one. */
  public List<String> signals() {
    if (plan.effect(Effect.Taint.class).isEmpty()) {
      return List.of();
    }
    List<Move.Handoff> handoffs =
        plan.steps().stream()
            .flatMap(step -> step.asPromotion().stream())
            .map(Move.Promote::handoff)
            .toList();
    // An emergency failover whose winner is not known has no step.
    Stream<String> counters =
        (handoffs.isEmpty() ? List.of(Move.Handoff.EMERGENCY) : handoffs)
            .stream().map(handoff -> counter(handoff) + " increments").distinct();
    return Stream.concat(counters, AFTER_ANY_PROMOTION.stream()).toList();
  }

  private static String counter(Move.Handoff handoff) {
    return handoff == Move.Handoff.PLANNED
        ? "bloodraven_planned_failovers_total"
        : "bloodraven_failovers_total";
  }

  /** What else will be seen, each as a clause. */
  public List<String> expectations() {
    return Stream.concat(
            plan.effects().stream().flatMap(effect -> effect.clauses().stream()),
            plan.alerts().stream().map(Alert::clause))
        .toList();
  }

  /** The same with the signals, and without what names the group's own hostname or taint. */
  public List<String> expectationsOfAnyGroup() {
    Stream<String> clauses =
        plan.effects().stream()
            .filter(
                effect -> !(effect instanceof Effect.DnsMoves || effect instanceof Effect.Taint))
            .flatMap(effect -> effect.clauses().stream());
    return Stream.concat(clauses, signals().stream()).toList();
  }

  /** The sites that Recreate restarts together are one sentence. */
  private List<String> sentences(List<Move.Step> steps) {
    Map<Boolean, List<Move.Step>> byAtOnce =
        steps.stream()
            .collect(
                groupingBy(
                    step ->
                        step instanceof Move.Restart restart
                            && restart.part() == Move.Part.AT_ONCE));
    List<String> sentences = new ArrayList<>();
    byAtOnce.getOrDefault(false, List.of()).forEach(step -> sentences.add(sentence(step)));
    List<Move.Step> atOnce = byAtOnce.getOrDefault(true, List.of());
    if (!atOnce.isEmpty()) {
      sentences.add(
          "%s %s at once, with no handoff and no health gate"
              .formatted(verb(), atOnce.stream().map(Move.Step::site).collect(joining(", "))));
    }
    return sentences;
  }

  private String sentence(Move.Step step) {
    return step.fold(this::restart, PlanWords::promotion);
  }

  private static String promotion(Move.Promote promote) {
    String site = promote.site();
    return switch (promote.handoff()) {
      case UPDATE -> "promote " + site + " through the ordinary nine-step sequence";
      case PLANNED -> "promote " + site + " by a planned failover, which fences the primary first";
      case EMERGENCY -> "promote " + site + " by an emergency failover";
    };
  }

  private String restart(Move.Restart restart) {
    String site = restart.site();
    return switch (restart.part()) {
      case SUCCESSOR ->
          verb() + " standby " + site + " first" + (isUpgrade() ? WHY_STANDBY_FIRST : "");
      case STANDBY -> verb() + " standby " + site;
      case READER -> verb() + " reader " + site;
      case DISASTER_RECOVERY -> verb() + " DR site " + site;
      case FORMER_ACTIVE -> verb() + " the former active " + site + ", now a standby";
      case AT_ONCE -> verb() + " " + site;
      case DRAINED_FOLLOWER -> "restart " + site + " on another node";
      case DRAINED_PRIMARY -> "restart the primary " + site + " on another node, with no handoff";
      case RECLONE -> "wipe " + site + ", and clone the primary into it";
      case KEYRING_ROTATION ->
          "restart " + site + " twice, to unseal its keyring and seal it again";
    };
  }

  private boolean isUpgrade() {
    return plan.images().filter(move -> !move.isDowngrade()).isPresent();
  }

  private String verb() {
    return isUpgrade() ? "upgrade" : "restart";
  }
}
