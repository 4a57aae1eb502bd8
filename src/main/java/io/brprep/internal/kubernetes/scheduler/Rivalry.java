package io.brprep.internal.kubernetes.scheduler;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.math.LongMath;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Scheduling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Some arrivals whose fate depends on no other arrival, so that they can be played out by
 * themselves.
 */
record Rivalry(List<Replicas> members) {
  /** With more kinds of pod than this, there are too many orders to try. */
  private static final int MOST_KINDS = 8;

  /** The first, those that can be in its way, those that can be in theirs, and so on. */
  static Optional<Rivalry> around(Replicas first, Collection<Replicas> all) {
    List<Replicas> placeable =
        all.stream().filter(each -> each.prospects().reach().size() > 0).toList();
    List<Replicas> members = new ArrayList<>(List.of(first));
    for (int index = 0; index < members.size(); index++) {
      Prospects member = members.get(index).prospects();
      List<Predicate<Replicas>> takers =
          member.supplies().stream().map(supply -> takers(supply, member, placeable)).toList();
      for (Replicas other : placeable) {
        if (!members.contains(other)
            && (member.heeds(other.example())
                || takers.stream().anyMatch(takes -> takes.test(other)))) {
          members.add(other);
        }
        if (members.size() > MOST_KINDS) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(new Rivalry(placeable.stream().filter(members::contains).toList()));
  }

  /** The members' nodes, in sets of which it makes no difference which one a pod takes. */
  List<List<Node>> interchangeableNodes() {
    NodeSet nodes = NodeSet.none(members.get(0).prospects().reach().scene());
    members.forEach(member -> nodes.addAll(member.prospects().reach()));
    List<Function<Node, Object>> traits = new ArrayList<>();
    for (Replicas member : members) {
      traits.add(member.prospects()::viewOf);
      member.prospects().supplies().forEach(supply -> traits.add(room(supply)));
      Scheduling rules = member.example().scheduling();
      rules.antiAffinity().forEach(term -> traits.add(domain(term.topologyKey(), nodes.scene())));
      rules.spread().forEach(spread -> traits.add(domain(spread.topologyKey(), nodes.scene())));
    }
    Function<Node, List<Object>> all = node -> traits.stream().map(of -> of.apply(node)).toList();
    return List.copyOf(
        nodes.stream().collect(groupingBy(all, LinkedHashMap::new, toList())).values());
  }

  /** Those who request the supply on one of the member's nodes that has too little for everyone. */
  private static Predicate<Replicas> takers(Supply supply, Prospects member, List<Replicas> all) {
    var demand =
        new Demand(supply, all.stream().flatMap(each -> each.movers().stream()).toList(), 1);
    NodeSet scarce = NodeSet.none(member.reach().scene());
    member.reach().stream()
        .filter(node -> demand.exceeds(supply.freeOn(node), node))
        .forEach(scarce::add);
    return other ->
        supply.requestOf(other.example()) > 0 && other.prospects().reach().overlaps(scarce);
  }

  /**
   * Room counts only in steps that the members' requests can fill, and up to what they all need.
   */
  private Function<Node, Object> room(Supply supply) {
    List<Long> requests =
        members.stream()
            .flatMap(member -> member.movers().stream())
            .map(mover -> supply.requestOf(mover.pod()))
            .toList();
    long total = requests.stream().reduce(0L, LongMath::saturatedAdd);
    long step = requests.stream().reduce(0L, LongMath::gcd);
    return node -> {
      long free = supply.freeOn(node);
      return free >= total ? List.of() : List.of(free / step, supply.mayHaveMoreOn(node));
    };
  }

  /** The name of a domain tells nodes apart only if it has several. */
  private static Function<Node, Object> domain(String key, Scene scene) {
    return node -> {
      String value = node.labels().get(key);
      return scene.sharedDomains(key).contains(value) ? List.of(value) : value != null;
    };
  }
}
