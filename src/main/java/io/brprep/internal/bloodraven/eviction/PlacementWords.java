package io.brprep.internal.bloodraven.eviction;

import static java.util.stream.Collectors.joining;

import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.Load;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.scheduler.DrainBudgets;
import io.brprep.internal.kubernetes.scheduler.Reason;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Says why a pod may not find a node. */
public final class PlacementWords {
  private static final int MOST_NAMED = 3;

  private PlacementWords() {}

  /** The worst few, and how many more there are. */
  public static String troubles(List<Trouble> troubles, List<SiteRestart> sites) {
    List<String> worst =
        troubles.stream()
            .sorted(Comparator.comparing(trouble -> !trouble.isCertain()))
            .limit(MOST_NAMED)
            .map(trouble -> trouble(trouble, sites))
            .toList();
    int more = troubles.size() - worst.size();
    return String.join("; ", worst) + (more > 0 ? "; and " + Words.count(more, "more pod") : "");
  }

  public static String block(DrainBudgets.Block block) {
    String budgets = Words.few(block.budgets().stream().map(ObjectId::toString).toList());
    String why =
        switch (block.cause()) {
          case SEVERAL_BUDGETS ->
              "the API server evicts no pod that several disruption budgets cover (%s)"
                  .formatted(budgets);
          case NO_DISRUPTION_ALLOWED -> "disruption budget " + budgets + " allows no disruption";
          case BUDGET_USED_UP ->
              "the first pods to go do not come back, and use up disruption budget " + budgets;
        };
    return "the drain is blocked at %s: %s".formatted(names(block.pods()), why);
  }

  public static String names(List<Pod> pods) {
    return Words.few(pods.stream().map(pod -> pod.id().toString()).toList());
  }

  /** The sites tell which pods are named as a site. */
  public static String trouble(Trouble trouble, List<SiteRestart> sites) {
    String pod = name(trouble.pod(), sites) + " (" + load(trouble.pod().requests()) + ")";
    return trouble.fold(
        none -> "no usable node has room for " + pod + ": " + refusals(none.refusals()),
        outnumbered ->
            "%s and the other pods that need its nodes do not all fit: %s"
                .formatted(pod, reason(outnumbered.reason())),
        doubt -> "it is not known whether a node takes " + pod + ": " + reason(doubt.reason()),
        order ->
            "the pods that are scheduled first may leave %s no node: %s"
                .formatted(pod, reason(order.reason())));
  }

  /** The CPU and memory, such as "2.5 CPU and 512Mi of memory". */
  public static String load(Load load) {
    long mebibytes = load.get(Load.MEMORY) >> 20;
    return "%s CPU and %s of memory"
        .formatted(
            BigDecimal.valueOf(load.get(Load.CPU), 3).stripTrailingZeros().toPlainString(),
            mebibytes >= 10 * 1024 ? (mebibytes >> 10) + "Gi" : mebibytes + "Mi");
  }

  private static String name(Pod pod, List<SiteRestart> sites) {
    boolean oneGroup = sites.stream().map(SiteRestart::group).distinct().count() == 1;
    return sites.stream()
        .filter(site -> site.next().equals(pod))
        .map(site -> "site " + site.site().name() + (oneGroup ? "" : " of " + site.group()))
        .findFirst()
        .orElse(pod.id().toString());
  }

  /** The nodes that the pod does not select are most of a cluster, and matter only if all are. */
  private static String refusals(Map<Reason, Integer> nodesByReason) {
    String selected =
        nodesByReason.entrySet().stream()
            .filter(entry -> entry.getKey().kind() != Reason.Kind.NOT_SELECTED)
            .sorted(Comparator.comparing(entry -> entry.getKey().kind(), Comparator.reverseOrder()))
            .map(
                entry ->
                    reason(entry.getKey()) + " (" + Words.count(entry.getValue(), "node") + ")")
            .collect(joining(", "));
    return selected.isEmpty() ? reason(new Reason(Reason.Kind.NOT_SELECTED, "")) : selected;
  }

  private static String reason(Reason reason) {
    String subject = reason.subject();
    return switch (reason.kind()) {
      case NOT_SELECTED -> "no node matches its node selector and node affinity";
      case CORDONED -> "cordoned";
      case NOT_READY -> "not ready";
      case TAINT -> "the taint " + subject;
      case RESOURCE -> subject.equals(Load.PODS) ? "too many pods" : "too little " + subject;
      case PREEMPTION ->
          (subject.isEmpty() ? "it fits" : "it gets enough " + subject)
              + " only by preempting other pods";
      case HOST_PORT -> "host port " + subject + " is taken";
      case AFFINITY -> "pod affinity on " + subject;
      case ANTI_AFFINITY -> "pod anti-affinity on " + subject;
      case SPREAD -> "the topology spread constraint on " + subject;
      case VOLUME -> "the volume of claim " + subject + " cannot be attached";
      case VOLUME_MISSING -> "claim " + subject + " or its volume does not exist";
      case VOLUME_UNBOUND -> "claim " + subject + " has no volume yet";
      case ATTACH_LIMIT -> "the node may reach its limit of volumes from " + subject;
      case UNMODELLED -> "brprep does not model its " + subject;
      case TAKEOVER -> "that depends on which site takes over";
      case UNREAD -> subject;
    };
  }
}
