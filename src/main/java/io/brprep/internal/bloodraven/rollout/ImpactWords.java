package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.ChangeClass;
import io.brprep.internal.bloodraven.change.Cost;
import io.brprep.internal.bloodraven.eviction.Displacement;
import io.brprep.internal.bloodraven.eviction.Evictions;
import io.brprep.internal.bloodraven.eviction.PlacementWords;
import io.brprep.internal.bloodraven.group.SiteId;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Makes the sentences of an {@link Impact}. None promises calm where the plan is silent. */
record ImpactWords(Rollout rollout, Change change) {
  private static final String NEWLY_SELECTED = "the nodes that the edit newly selects";

  String subject() {
    Situation situation = rollout.situation();
    String group = "MySQL group " + situation.proposal().id();
    Optional<String> headline = situation.operation().headline();
    if (headline.isPresent()) {
      return group + " " + headline.get() + ".";
    }
    List<String> edits =
        change.fields().stream()
            .map(
                field ->
                    field.path() + field.values().map(values -> " (" + values + ")").orElse(""))
            .toList();
    return group + " changes " + Words.few(edits) + ".";
  }

  String withoutPlan() {
    if (isDeletion()) {
      return "Every site stops for good.";
    }
    return rollout.isPredicted() ? "No site restarts." : "Whether a site restarts is not known.";
  }

  String evicted() {
    return evictedByTaint() + lostScratchSpace();
  }

  /** What could not be read is told by the sentence before this one, or by a SKIP. */
  private String lostScratchSpace() {
    Displacement displacement = rollout.displacement();
    List<Pod> pods =
        Stream.of(displacement.evictions().map(Evictions::pods), displacement.drained())
            .flatMap(read -> read.fold(List::stream, gap -> Stream.<Pod>empty()))
            .filter(pod -> pod.departure().losesEmptyDir() && SiteId.of(pod).isEmpty())
            .distinct()
            .toList();
    return pods.isEmpty()
        ? ""
        : " The contents of an emptyDir are lost with " + PlacementWords.names(pods) + ".";
  }

  private String evictedByTaint() {
    if (isDeletion()) {
      return "No application is evicted, and the operator takes its taint off the nodes.";
    }
    Optional<Effect.Taint> taint = rollout.plan().flatMap(plan -> plan.effect(Effect.Taint.class));
    if (!rollout.displacement().taintsNodes()) {
      String why =
          rollout.plan().map(Plan::observed).orElse(true)
              ? "since no site is demoted"
              : "if the assumed site is indeed the active one";
      String none =
          rollout.disruption().emptiesNodes()
              ? "No pod is evicted beyond those on the drained node, "
              : "No pod is evicted, ";
      return primaryStays()
          ? none + why + "."
          : "Who is evicted is not known, since the active site may still be demoted.";
    }
    String nodes =
        taint
            .map(
                each ->
                    "the nodes of "
                        + each.site()
                        + (each.widened() ? " and " + NEWLY_SELECTED : ""))
            .orElse(NEWLY_SELECTED);
    return rollout
        .displacement()
        .evictions()
        .map(evictions -> evictions.pods().size())
        .fold(
            pods ->
                "The taint on %s evicts %s."
                    .formatted(nodes, pods == 0 ? "no pod" : Words.count(pods, "pod")),
            gap ->
                "Pods on %s are evicted unless they tolerate the operator's taint; which pods is not known."
                    .formatted(nodes));
  }

  List<String> consequences() {
    List<String> sentences = new ArrayList<>();
    sentences.add(rollout.plan().map(ImpactWords::service).orElseGet(this::withoutPlan));
    if (rollout.plan().isPresent() && !rollout.isPredicted()) {
      sentences.add("Part of the rollout could not be predicted.");
    }
    rollout
        .plan()
        .flatMap(plan -> plan.effect(Effect.MayBeActive.class))
        .ifPresent(
            other ->
                sentences.add(
                    "If %s is really the active site, writes are interrupted."
                        .formatted(String.join(" or ", other.sites()))));
    beyondSteps()
        .forEach(field -> sentences.add(field.path() + ": " + field.cost().reason() + "."));
    sentences.add(evicted());
    List<String> alerts = rollout.plan().map(Plan::alertNames).orElse(List.of());
    if (!alerts.isEmpty()) {
      sentences.add("Alerts to expect: " + String.join(", ", alerts) + ".");
    }
    rollout
        .plan()
        .filter(plan -> !plan.blockers().isEmpty())
        .ifPresent(
            plan ->
                sentences.add(
                    (plan.refusals().isEmpty()
                            ? "The rollout is blocked (%s), and goes on unattended once that"
                                + " clears."
                            : "The operator would refuse the request (%s).")
                        .formatted(BlockerWords.ids(plan.blockers()))));
    return sentences;
  }

  private static String service(Plan plan) {
    if (plan.steps().isEmpty()
        && plan.effect(Effect.Outage.class).isEmpty()
        && plan.effect(Effect.Emergency.class).isEmpty()) {
      return "No site restarts as things stand.";
    }
    String restarts = String.join(", ", plan.restarted());
    String restarting =
        restarts.isEmpty() ? "No site restarts." : "Sites that restart: " + restarts + ".";
    String active =
        plan.activeSite().orElse("the active site")
            + (plan.observed() ? "" : " (assumed to be active)");
    Optional<Effect.Emergency> emergency = plan.effect(Effect.Emergency.class);
    if (emergency.isPresent()) {
      return "The primary %s goes down with no handoff, and %s takes over. Writes stop meanwhile, and the last ones may be lost. %s"
          .formatted(active, SiteWords.heir(emergency.get().heirs()), restarting);
    }
    if (plan.effect(Effect.Outage.class).isPresent()) {
      return "The primary %s goes down, and writes stop until it is back. %s"
          .formatted(active, restarting);
    }
    if (plan.successor().isPresent()) {
      return "The primary moves from %s to %s, and stays there. Writes pause, and clients must reconnect. %s"
          .formatted(active, plan.successor().get(), restarting);
    }
    if (plan.activeSiteAfter().isPresent()) {
      return (plan.blockers().isEmpty() ? "The primary stays on " : "For now the primary stays on ")
          + active
          + ". "
          + restarting;
    }
    return "Sites that restart at once: %s. %s, and which site is active afterwards is not known."
        .formatted(
            restarts, plan.interruptsPrimary() ? "Writes stop meanwhile" : "Writes may stop");
  }

  /** The edits whose harm the steps do not show. */
  private List<Change.Field> beyondSteps() {
    Set<Cost.Effect> planned = EnumSet.of(Cost.Effect.RESTARTS, Cost.Effect.OPERATION);
    return change.fields().stream()
        .filter(
            field ->
                field.cost().changeClass() != ChangeClass.IN_PLACE
                    && (field.cost().changeClass() != ChangeClass.DRAINING
                        || !planned.contains(field.cost().effect())))
        .toList();
  }

  private boolean primaryStays() {
    return rollout.isPredicted()
        && beyondSteps().stream()
            .allMatch(
                field ->
                    field.cost().changeClass() == ChangeClass.REPLACEMENT
                        || field.cost().effect() == Cost.Effect.OPERATION)
        && rollout
            .plan()
            .map(plan -> plan.blockers().isEmpty() && plan.activeSiteAfter().isPresent())
            .orElse(true);
  }

  private boolean isDeletion() {
    return rollout.situation().operation().deletesGroup();
  }
}
