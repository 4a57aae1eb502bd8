package io.brprep.internal.kubernetes.scheduler;

import com.google.common.collect.Sets;
import io.brprep.internal.kubernetes.objects.Load;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * Proves that a pod keeps a node, even if all of its rivals go first and each picks the node that
 * hurts it most.
 *
 * <p>Filling a node until the pod no longer fits has a price, and the rivals have a budget. If the
 * prices of the pod's nodes add up to more than the budget, one of them stays open. That holds in
 * any currency, so two are tried: the number of pods, which is exact when they are of one size, and
 * their share of the room beside the pod, which is better when they are not.
 */
final class Contest {
  /** Shares are rounded, and a tie must not pass for a win. */
  private static final double ROUNDING = 1e-9;

  private final Pod pod;
  private final Scene scene;
  private final List<Crowd> crowds = new ArrayList<>();

  /** A rival that has only one node to go to is taken to be there. */
  private final Map<String, Load> pinned = new HashMap<>();

  private final List<Mover> roaming = new ArrayList<>();
  private final List<Demand> demands;
  private final Set<Demand> scarce = new LinkedHashSet<>();
  private final Map<String, Price> prices = new HashMap<>();
  private final Price budget;
  private Optional<String> takenByPinned = Optional.empty();

  /** An amount in both currencies. */
  private record Price(double pods, double share) {
    static final Price UNAFFORDABLE = new Price(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

    Price min(Price other) {
      return new Price(Math.min(pods, other.pods), Math.min(share, other.share));
    }
  }

  /** The pod fits on each of the open nodes, as long as no rival has been placed. */
  Contest(Pod pod, NodeSet open, List<Mover> rivals, List<Crowd> allCrowds) {
    this.pod = pod;
    scene = open.scene();
    List<Node> nodes = open.stream().toList();
    Set<Mover> exclusive = countEachRivalOnce(allCrowds, nodes);
    for (Mover rival : rivals) {
      if (exclusive.contains(rival) || !rival.reach().overlaps(open)) {
        continue;
      }
      if (rival.reach().size() == 1) {
        rival.reach().stream()
            .forEach(node -> pinned.merge(node.name(), rival.pod().requests(), Load::plus));
      } else {
        roaming.add(rival);
      }
    }
    demands =
        pod.requests().amounts().keySet().stream()
            .map(name -> new Demand(name, roaming, supply(name, nodes)))
            .toList();
    for (Node node : nodes) {
      if (allCrowds.stream().allMatch(crowd -> crowd.leavesOpen(node))) {
        priceOf(node).ifPresent(price -> prices.put(node.name(), price));
      }
    }
    budget = new Price(roaming.size(), sharesOfRoaming());
  }

  /** Whether one of these nodes, which are among the open ones, surely stays open. */
  boolean keepsOneOf(List<Node> nodes) {
    List<Node> left = nodes.stream().filter(node -> prices.containsKey(node.name())).toList();
    return outlasts(left, Price::pods) || outlasts(left, Price::share);
  }

  /** What the rivals can take from the pod. */
  Optional<Reason> threat() {
    return crowds.stream()
        .filter(crowd -> !crowd.rivals().isEmpty())
        .map(Crowd::reason)
        .findFirst()
        .or(
            () ->
                takenByPinned
                    .or(() -> scarce.stream().map(Demand::resource).findFirst())
                    .map(resource -> new Reason(Reason.Kind.RESOURCE, resource)));
  }

  private boolean outlasts(List<Node> nodes, ToDoubleFunction<Price> currency) {
    double affordable = currency.applyAsDouble(budget);
    // One node beyond the budget is as good as a node that cannot be filled, and can be added up.
    ToDoubleFunction<Node> worth =
        node ->
            Math.min(
                affordable + 1,
                currency.applyAsDouble(Objects.requireNonNull(prices.get(node.name()))));
    double total = nodes.stream().mapToDouble(worth).sum();
    double taken = crowds.stream().mapToDouble(crowd -> crowd.mostTaken(nodes, worth)).sum();
    return total - taken > affordable + total * ROUNDING;
  }

  /**
   * Keeps the crowds, and returns the rivals that close a node wherever they go. What such a rival
   * requests does no further harm, and it closes only one node however many reasons it has.
   */
  private Set<Mover> countEachRivalOnce(List<Crowd> all, List<Node> open) {
    Set<Mover> closeOneNode = Sets.newIdentityHashSet();
    Set<Mover> closeMore = Sets.newIdentityHashSet();
    List<Reason> reasons = new ArrayList<>();
    for (Crowd crowd : all) {
      if (!crowd.isExclusiveOn(open)) {
        crowds.add(crowd);
      } else if (!crowd.isPerNodeOn(scene.nodes())) {
        crowds.add(crowd);
        closeMore.addAll(crowd.rivals());
      } else if (closeOneNode.addAll(crowd.rivals())) {
        reasons.add(crowd.reason());
      }
    }
    if (!reasons.isEmpty()) {
      List<Mover> rivals = List.copyOf(Sets.difference(closeOneNode, closeMore));
      crowds.add(Crowd.exclusive(reasons.get(0), Crowd.PER_NODE, rivals));
    }
    return Sets.union(closeOneNode, closeMore);
  }

  /** Empty if the pinned rivals are enough to fill the node. */
  private Optional<Price> priceOf(Node node) {
    Price price = Price.UNAFFORDABLE;
    for (Demand demand : demands) {
      String resource = demand.resource();
      long spare =
          roomBeside(resource, node) - pinned.getOrDefault(node.name(), Load.NONE).get(resource);
      if (spare < 0) {
        takenByPinned = Optional.of(resource);
        return Optional.empty();
      }
      if (demand.exceeds(spare, node)) {
        scarce.add(demand);
        price = price.min(new Price(demand.rivalsToExceed(spare), demand.shareToExceed(spare)));
      }
    }
    return Optional.of(price);
  }

  private long roomBeside(String resource, Node node) {
    return scene.freeOn(node).get(resource) - pod.requests().get(resource);
  }

  private double supply(String resource, List<Node> nodes) {
    return 1 + nodes.stream().mapToDouble(node -> (double) roomBeside(resource, node)).sum();
  }

  /** A rival fills at most one node, so it is worth no more than the dearest one. */
  private double sharesOfRoaming() {
    double dearest =
        prices.values().stream().mapToDouble(Price::share).filter(Double::isFinite).max().orElse(0);
    double shares = 0;
    for (Mover rival : roaming) {
      double share = scarce.stream().mapToDouble(each -> each.shareOf(rival)).max().orElse(0);
      shares += Math.min(share, dearest);
    }
    return shares;
  }
}
