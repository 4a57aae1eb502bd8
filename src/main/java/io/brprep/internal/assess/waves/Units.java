package io.brprep.internal.assess.waves;

import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import io.brprep.internal.assess.Assessment;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the groups that must move together, because they taint a common node. */
final class Units {
  private Units() {}

  /** A group, and the nodes that any of its sites taints. */
  interface Member {
    ObjectId id();

    Fact<Set<String>> nodes();
  }

  /** Before or after the change. */
  static Fact<Set<String>> nodesOf(Assessment assessment) {
    Proposal proposal = assessment.proposal();
    return assessment
        .cluster()
        .workloads()
        .taintedFor(
            Stream.concat(proposal.running().stream(), Stream.of(proposal.group()))
                .flatMap(group -> group.sites().stream()));
  }

  /** Each unit and the units in the order of the groups' names. Sharing is transitive. */
  static <T extends Member> List<List<T>> of(List<T> members) {
    List<T> groups = members.stream().sorted(Comparator.comparing(Member::id)).toList();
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
    List<List<T>> units = new ArrayList<>();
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
