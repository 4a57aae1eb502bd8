package io.brprep.internal.bloodraven.eviction;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.view.WorkloadView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Located;
import io.brprep.internal.kubernetes.objects.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Where the operator's read-only taint goes. */
public record TaintMoves(Group before, Group after) {
  Node.Taint taint() {
    return after.readOnlyTaint();
  }

  /** Whether an edit gives a follower a selector that none had, which may match more nodes. */
  public boolean widens() {
    return !selectors(followersIn(before)).containsAll(selectors(followersIn(after)));
  }

  /** The nodes that get the taint, by such an edit or because this site is demoted. */
  Fact<Set<String>> newlyTainted(Optional<String> demoted, WorkloadView cluster) {
    Fact<Set<String>> ofDemoted = cluster.taintedFor(demoted.flatMap(after::site).stream());
    if (!widens()) {
      return ofDemoted;
    }
    return Fact.all(
            List.of(
                ofDemoted,
                cluster.taintedFor(followersIn(after)),
                cluster.taintedFor(followersIn(before))))
        .map(
            sets ->
                new TreeSet<>(Sets.union(sets.get(0), Sets.difference(sets.get(1), sets.get(2)))));
  }

  /**
   * Every node as it is once this site is the writable one. A follower's new node may lack the
   * taint today, but gets it when that site next restarts.
   */
  List<Node> nodesUnder(String primary, List<Node> nodes) {
    Node.Taint taint = taint();
    Predicate<Node> opened = selectedBy(after.site(primary).stream());
    Predicate<Node> closed =
        selectedBy(after.sites().stream().filter(site -> !site.name().equals(primary)));
    return nodes.stream()
        .map(
            node -> {
              boolean isClosed = closed.test(node);
              if (!isClosed && !opened.test(node)) {
                return node;
              }
              List<Node.Taint> taints = new ArrayList<>(node.taints());
              taints.removeIf(each -> each.key().equals(taint.key()));
              if (isClosed) {
                taints.add(taint);
              }
              return node.withTaints(taints);
            })
        .toList();
  }

  private Stream<Site> followersIn(Group group) {
    return group.sites().stream()
        .filter(site -> !before.activeSite().equals(Optional.of(site.name())));
  }

  static Predicate<Node> selectedBy(Stream<Site> sites) {
    Set<Map<String, String>> selectors = selectors(sites);
    return node -> Iterables.any(selectors, node::matches);
  }

  private static Set<Map<String, String>> selectors(Stream<Site> sites) {
    return sites
        .flatMap(site -> site.taintSelector().stream())
        .map(Located::value)
        .collect(toSet());
  }
}
