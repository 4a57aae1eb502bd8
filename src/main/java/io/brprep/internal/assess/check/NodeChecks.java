package io.brprep.internal.assess.check;

import static java.util.stream.Collectors.joining;

import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.core.Located;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Selectors and zones against the cluster's nodes. */
final class NodeChecks {
  private NodeChecks() {}

  static void selectorMatchesNoNode(Subject subject, Findings findings) {
    forEachSelector(
        subject,
        findings,
        (site, selector, nodes) -> {
          if (nodes.isEmpty()) {
            findings.add(
                selector.path(),
                "taintNodeSelector of site %s (%s) matches no node; applications will stay there when it is demoted"
                    .formatted(site.name(), labels(selector.value())));
          }
        });
  }

  static void selectorsOverlap(Subject subject, Findings findings) {
    Map<String, String> siteByNode = new HashMap<>();
    forEachSelector(
        subject,
        findings,
        (site, selector, nodes) -> {
          Map<String, List<String>> sharedWith = new LinkedHashMap<>();
          for (Node node : nodes) {
            String earlier = siteByNode.putIfAbsent(node.name(), site.name());
            if (earlier != null) {
              sharedWith.computeIfAbsent(earlier, unused -> new ArrayList<>()).add(node.name());
            }
          }
          sharedWith.forEach(
              (other, shared) ->
                  findings.add(
                      selector.path(),
                      "sites %s and %s both taint %s"
                          .formatted(other, site.name(), Words.few(shared))));
        });
  }

  static void zoneHasNoNode(Subject subject, Findings findings) {
    for (Site site : subject.group().sites()) {
      if (site.zone().isEmpty()) {
        continue;
      }
      Located<String> zone = site.zone().get();
      findings.given(
          subject.cluster().workloads().someNodesIn(zone.value()),
          nodes -> {
            if (nodes.isEmpty()) {
              findings.add(
                  zone.path(),
                  "no node is in zone %s, so the pod of site %s stays Pending"
                      .formatted(zone.value(), site.name()));
            }
          });
    }
  }

  private interface SelectorCheck {
    void run(Site site, Located<Map<String, String>> selector, List<Node> matched);
  }

  private static void forEachSelector(Subject subject, Findings findings, SelectorCheck check) {
    for (Site site : subject.group().sites()) {
      site.taintSelector()
          .ifPresent(
              selector ->
                  findings.given(
                      subject.cluster().workloads().nodesMatching(selector.value()),
                      nodes -> check.run(site, selector, nodes)));
    }
  }

  private static String labels(Map<String, String> selector) {
    return new TreeMap<>(selector).entrySet().stream().map(Object::toString).collect(joining(","));
  }
}
