package io.brprep.internal.assess.waves;

import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the groups that must move together, because they taint a common node. */
final class Units {
  private Units() {}

  /** Each unit and the units in the order of the groups' names. Sharing is transitive. */
  static List<List<Candidate>> of(List<Candidate> candidates) {
    List<Candidate> groups =
        candidates.stream().sorted(Comparator.comparing(Candidate::id)).toList();
    MutableGraph<Integer> sharing = GraphBuilder.undirected().build();
    Map<String, Integer> firstOnNode = new HashMap<>();
    for (int group = 0; group < groups.size(); group++) {
      sharing.addNode(group);
      for (String node :
          groups.get(group).nodes().<Set<String>>fold(known -> known, gap -> Set.of())) {
        Integer first = firstOnNode.putIfAbsent(node, group);
        if (first != null) {
          sharing.putEdge(first, group);
        }
      }
    }
    List<List<Candidate>> units = new ArrayList<>();
    Set<Integer> placed = new HashSet<>();
    for (int group = 0; group < groups.size(); group++) {
      if (!placed.contains(group)) {
        Set<Integer> unit = Graphs.reachableNodes(sharing, group);
        placed.addAll(unit);
        units.add(unit.stream().sorted().map(groups::get).toList());
      }
    }
    return units;
  }
}
