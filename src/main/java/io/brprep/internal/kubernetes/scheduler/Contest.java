package io.brprep.internal.kubernetes.scheduler;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import com.google.common.math.LongMath;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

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
  private final ListMultimap<String, Pod> pinned = ArrayListMultimap.create();

  private final List<Mover> roaming = new ArrayList<>();
  private final List<Demand> demands;
  private final Set<Demand> scarce = new LinkedHashSet<>();
  private final Map<String, Price> prices = new HashMap<>();
  private final double dearest;
  private final Forces everyone;
  private Optional<Reason> takenByPinned = Optional.empty();

  /** An amount in both currencies. */
  private record Price(double pods, double share) {
    static final Price UNAFFORDABLE = new Price(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

    Price min(Price other) {
      return new Price(Math.min(pods, other.pods), Math.min(share, other.share));
    }
  }

  /** What the rivals can bring against some nodes: a budget, and so many pods of each crowd. */
  private record Forces(Price budget, List<Long> ofCrowds) {}

  /** The pod fits on each of the open nodes, as long as no rival has been placed. */
  Contest(Pod pod, NodeSet open, List<Supply> supplies, List<Mover> rivals, List<Crowd> allCrowds) {
    this.pod = pod;
    scene = open.scene();
    List<Node> nodes = open.stream().toList();
    Set<Mover> exclusive = countEachRivalOnce(allCrowds, nodes);
    for (Mover rival : rivals) {
      if (exclusive.contains(rival) || !rival.reach().overlaps(open)) {
        continue;
      }
      if (rival.reach().size() == 1) {
        rival.reach().stream().forEach(node -> pinned.put(node.name(), rival.pod()));
      } else {
        roaming.add(rival);
      }
    }
    demands =
        supplies.stream().map(supply -> new Demand(supply, roaming, total(supply, nodes))).toList();
    for (Node node : nodes) {
      if (allCrowds.stream().allMatch(crowd -> crowd.leavesOpen(node))) {
        priceOf(node).ifPresent(price -> prices.put(node.name(), price));
      }
    }
    dearest =
        prices.values().stream().mapToDouble(Price::share).filter(Double::isFinite).max().orElse(0);
    everyone = forces(rival -> false, 0);
  }

  /** Whether one of these nodes, which are among the open ones, surely stays open. */
  boolean keepsOneOf(List<Node> nodes) {
    return withstands(nodes, everyone);
  }

  /**
   * Says of some open nodes how many of the counted rivals must be on them, at the least, for all
   * of them to be closed, while the other rivals do their worst.
   *
   * @param most how many counted rivals there are; the answer is never more
   */
  ToLongFunction<List<Node>> fewestToClose(Predicate<Mover> counted, long most) {
    Map<Long, Forces> byNumber = new HashMap<>();
    return nodes -> {
      long low = 0;
      for (long high = most; low < high; ) {
        long middle = (low + high) / 2;
        if (withstands(nodes, byNumber.computeIfAbsent(middle, n -> forces(counted, n)))) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    };
  }

  /** What the rivals can take from the pod. */
  Optional<Reason> threat() {
    for (Crowd crowd : crowds) {
      if (!crowd.rivals().isEmpty()) {
        return Optional.of(crowd.reason());
      }
    }
    return takenByPinned.or(() -> scarce.stream().map(each -> each.supply().reason()).findFirst());
  }

  /** All rivals, but only so many of the counted ones. */
  private Forces forces(Predicate<Mover> counted, long most) {
    List<Long> ofCrowds = new ArrayList<>();
    for (Crowd crowd : crowds) {
      // A rival can close a wider domain from a node that is not among those in question.
      long allowed = crowd.isPerNodeIn(scene) ? most : crowd.rivals().size();
      ofCrowds.add(numberOf(crowd.rivals(), counted, allowed));
    }
    double shares =
        roaming.stream().filter(counted.negate()).mapToDouble(this::shareOf).sum()
            + roaming.stream()
                .filter(counted)
                .map(this::shareOf)
                .sorted(Comparator.reverseOrder())
                .limit(most)
                .mapToDouble(Double::doubleValue)
                .sum();
    return new Forces(new Price((double) numberOf(roaming, counted, most), shares), ofCrowds);
  }

  private static long numberOf(List<Mover> rivals, Predicate<Mover> counted, long most) {
    return rivals.size() - Math.max(0, rivals.stream().filter(counted).count() - most);
  }

  private boolean withstands(List<Node> nodes, Forces forces) {
    List<Node> left = nodes.stream().filter(node -> prices.containsKey(node.name())).toList();
    return outlasts(left, forces, Price::pods) || outlasts(left, forces, Price::share);
  }

  private boolean outlasts(List<Node> nodes, Forces forces, ToDoubleFunction<Price> currency) {
    double affordable = currency.applyAsDouble(forces.budget());
    // One node beyond the budget is as good as a node that cannot be filled, and can be added up.
    ToDoubleFunction<Node> worth =
        node ->
            Math.min(
                affordable + 1,
                currency.applyAsDouble(Objects.requireNonNull(prices.get(node.name()))));
    double total = nodes.stream().mapToDouble(worth).sum();
    double taken = 0;
    for (int index = 0; index < crowds.size(); index++) {
      taken += crowds.get(index).mostTaken(nodes, worth, forces.ofCrowds().get(index));
    }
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
      } else if (!crowd.isPerNodeIn(scene)) {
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
      Supply supply = demand.supply();
      long spare = roomBeside(supply, node);
      for (Pod rival : pinned.get(node.name())) {
        spare = LongMath.saturatedSubtract(spare, supply.requestOf(rival));
      }
      if (spare < 0) {
        takenByPinned = Optional.of(supply.reason());
        return Optional.empty();
      }
      if (demand.exceeds(spare, node)) {
        scarce.add(demand);
        price = price.min(new Price(demand.rivalsToExceed(spare), demand.shareToExceed(spare)));
      }
    }
    return Optional.of(price);
  }

  private long roomBeside(Supply supply, Node node) {
    return supply.freeOn(node) - supply.requestOf(pod);
  }

  private double total(Supply supply, List<Node> nodes) {
    return 1 + nodes.stream().mapToDouble(node -> (double) roomBeside(supply, node)).sum();
  }

  /** A rival fills at most one node, so it is worth no more than the dearest one. */
  private double shareOf(Mover rival) {
    double share = scarce.stream().mapToDouble(each -> each.shareOf(rival)).max().orElse(0);
    return Math.min(share, dearest);
  }
}
