package io.brprep.internal.bloodraven.view;

import com.google.common.collect.Maps;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.Node;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** How nodes are read: all of them, or the few that one group names. */
final class NodeTopics {
  /** Enough of a zone's nodes to tell that it has some, and most likely to find a usable one. */
  private static final int ZONE_SAMPLE = 10;

  private static final String WHAT = Resource.NODES.plural();

  static final Topic<Topic.Whole, Nodes> ALL =
      Topic.once(WHAT, reads -> list(Selection.ALL, reads).map(Nodes::new));

  static final Topic<Map<String, String>, List<Node>> LABELLED =
      Topic.batched(WHAT, NodeTopics::startLabelled).partOf(ALL);

  static final Topic<String, List<Node>> SAMPLE_OF_ZONE =
      Topic.each(WHAT, NodeTopics::sample).partOf(ALL);

  /** A list, since that is the right to nodes which every other question needs. */
  static final Topic<String, Optional<Node>> NAMED =
      Topic.each(
              WHAT,
              (String name, Reads reads) ->
                  list(Selection.byFields("metadata.name=" + name), reads)
                      .map(found -> found.stream().findFirst()))
          .partOf(ALL);

  private NodeTopics() {}

  private static Supplier<Map<Map<String, String>, Fact<List<Node>>>> startLabelled(
      Set<Map<String, String>> selectors, Reads reads) {
    var lists =
        reads.each(
            Selection.covering(List.copyOf(selectors)), WHAT, selection -> list(selection, reads));
    return () -> {
      Fact<Nodes> found =
          Fact.all(List.copyOf(lists.get().values()))
              .map(pages -> new Nodes(pages.stream().flatMap(List::stream).distinct().toList()));
      return Maps.toMap(selectors, selector -> found.map(nodes -> nodes.matching(selector)));
    };
  }

  private static Fact<List<Node>> sample(String zone, Reads reads) {
    List<Selection> selections = Selection.covering(List.of(Map.of(Node.ZONE_LABEL, zone)));
    return selections.isEmpty()
        ? Fact.known(List.of())
        : list(selections.get(0).sampled(ZONE_SAMPLE), reads);
  }

  private static Fact<List<Node>> list(Selection selection, Reads reads) {
    return reads
        .objects()
        .list(
            Resource.NODES,
            ObjectReader.NO_NAMESPACE,
            selection.without(Pruning.NODE),
            object -> Optional.of(reads.workloads().node(object)));
  }
}
