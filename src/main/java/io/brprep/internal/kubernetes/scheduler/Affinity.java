package io.brprep.internal.kubernetes.scheduler;

import static java.util.stream.Collectors.groupingBy;

import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Scheduling.PodTerm;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Required pod affinity. The pod needs a partner, a pod that matches all of its terms, in each
 * term's domain. If there is no partner anywhere and it matches its own terms, it may go first.
 */
final class Affinity implements Constraint {
  private final Pod pod;
  private final List<PodTerm> terms;
  private final Set<Map.Entry<String, String>> withPartner = new HashSet<>();
  private final boolean partnerMayArrive;
  private boolean residentMayBePartner;
  private boolean partnerIsLeaving;

  /** The others are the pods that arrive beside this one. */
  Affinity(Pod pod, Scene scene, List<Pod> others) {
    this.pod = pod;
    terms = pod.scheduling().affinity();
    partnerMayArrive = !terms.isEmpty() && others.stream().anyMatch(this::mayBePartner);
    if (!terms.isEmpty()) {
      scene.residents().forEach(seat -> note(seat.pod(), seat.node()));
    }
  }

  private void note(Pod resident, Node node) {
    Match match = Match.ofAll(terms, resident);
    residentMayBePartner |= match == Match.MAYBE;
    if (match == Match.YES && resident.isTerminating()) {
      partnerIsLeaving = true;
    } else if (match == Match.YES) {
      withPartner.addAll(domainsOf(node));
    }
  }

  @Override
  public Fit on(Node node) {
    if (terms.isEmpty()) {
      return Fit.yes();
    }
    String key = terms.get(0).topologyKey();
    if (!hasEveryKey(node)) {
      return Fit.no(Reason.Kind.AFFINITY, key);
    }
    if (withPartner.containsAll(domainsOf(node)) || (mayGoFirst() && !partnerMayArrive)) {
      return Fit.yes();
    }
    if (residentMayBePartner || Match.ofAll(terms, pod) == Match.MAYBE) {
      return Fit.cannotTell(Reason.Kind.UNMODELLED, "namespaceSelector");
    }
    return partnerMayArrive || partnerIsLeaving
        ? Fit.cannotTell(Reason.Kind.AFFINITY, key)
        : Fit.no(Reason.Kind.AFFINITY, key);
  }

  /**
   * Whether the pod finds a node wherever its partners go.
   *
   * @param nodes those that the other constraints leave
   * @param keepsOne whether one of some nodes stays open to it
   */
  boolean holds(List<Node> nodes, List<Mover> rivals, Predicate<List<Node>> keepsOne) {
    if (keepsOne.test(nodes.stream().filter(node -> on(node) instanceof Fit.Fits).toList())) {
      return true;
    }
    if (!partnerMayArrive) {
      return false;
    }
    Map<List<Map.Entry<String, String>>, List<Node>> byDomains =
        nodes.stream().filter(this::hasEveryKey).collect(groupingBy(this::domainsOf));
    Predicate<Mover> canBeFollowed =
        partner ->
            partner.reach().stream()
                .map(this::domainsOf)
                .distinct()
                .allMatch(domains -> keepsOne.test(byDomains.getOrDefault(domains, List.of())));
    List<Mover> partners = rivals.stream().filter(rival -> mayBePartner(rival.pod())).toList();
    if (mayGoFirst()) {
      return keepsOne.test(nodes.stream().filter(this::hasEveryKey).toList())
          && partners.stream().allMatch(canBeFollowed);
    }
    // The scheduler tries the pod again once its partner is placed.
    return partners.stream().filter(this::surelyArrives).anyMatch(canBeFollowed);
  }

  /** A partner with an affinity of its own might be waiting for this pod in turn. */
  private boolean surelyArrives(Mover partner) {
    return partner.need() != Arrival.Need.COMPETES
        && partner.pod().scheduling().affinity().isEmpty()
        && Match.ofAll(terms, partner.pod()) == Match.YES;
  }

  private boolean mayBePartner(Pod other) {
    return Match.ofAll(terms, other) != Match.NO;
  }

  private boolean mayGoFirst() {
    return withPartner.isEmpty()
        && !residentMayBePartner
        && !partnerIsLeaving
        && Match.ofAll(terms, pod) == Match.YES;
  }

  private boolean hasEveryKey(Node node) {
    return terms.stream().allMatch(term -> node.labels().containsKey(term.topologyKey()));
  }

  private List<Map.Entry<String, String>> domainsOf(Node node) {
    return terms.stream()
        .map(PodTerm::topologyKey)
        .filter(node.labels()::containsKey)
        .map(key -> Map.entry(key, node.labels().getOrDefault(key, "")))
        .toList();
  }
}
