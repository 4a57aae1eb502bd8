package io.brprep.internal.bloodraven.eviction;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.view.Nodes;
import io.brprep.internal.core.Located;
import io.brprep.internal.kubernetes.objects.Node;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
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
  Set<String> newlyTainted(Optional<String> demoted, Nodes nodes) {
    Set<String> names = new TreeSet<>(nodes.taintedFor(demoted.flatMap(after::site).stream()));
    if (widens()) {
      names.addAll(
          Sets.difference(
              nodes.taintedFor(followersIn(after)), nodes.taintedFor(followersIn(before))));
    }
    return names;
  }

  /** The nodes that lose it, or stay without it, when this site is the writable one. */
  Set<String> openedFor(String primary, Nodes nodes) {
    return nodes.taintedFor(after.site(primary).stream());
  }

  /**
   * Every node as it is once this site is the writable one. A follower's new node may lack the
   * taint today, but gets it when that site next restarts.
   */
  List<Node> nodesUnder(String primary, Nodes nodes) {
    Node.Taint taint = taint();
    Set<String> opened = openedFor(primary, nodes);
    Set<String> closed =
        nodes.taintedFor(after.sites().stream().filter(site -> !site.name().equals(primary)));
    return nodes.all().stream()
        .map(
            node -> {
              Stream<Node.Taint> others =
                  node.taints().stream().filter(each -> !each.key().equals(taint.key()));
              if (closed.contains(node.name())) {
                return node.withTaints(Stream.concat(others, Stream.of(taint)).toList());
              }
              return opened.contains(node.name()) ? node.withTaints(others.toList()) : node;
            })
        .toList();
  }

  private Stream<Site> followersIn(Group group) {
    return group.sites().stream()
        .filter(site -> !before.activeSite().equals(Optional.of(site.name())));
  }

  private static Set<Map<String, String>> selectors(Stream<Site> sites) {
    return sites
        .flatMap(site -> site.taintSelector().stream())
        .map(Located::value)
        .collect(toSet());
  }
}
