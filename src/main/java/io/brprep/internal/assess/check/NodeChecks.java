package io.brprep.internal.assess.check;

import static java.util.stream.Collectors.joining;

import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.core.Words;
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
    findings.given(
        subject.cluster().nodes(),
        nodes -> {
          for (Site site : subject.group().sites()) {
            site.taintSelector()
                .filter(selector -> nodes.matching(selector.value()).findAny().isEmpty())
                .ifPresent(
                    selector ->
                        findings.add(
                            selector.path(),
                            "taintNodeSelector of site %s (%s) matches no node; applications will stay there when it is demoted"
                                .formatted(site.name(), labels(selector.value()))));
          }
        });
  }

  static void selectorsOverlap(Subject subject, Findings findings) {
    findings.given(
        subject.cluster().nodes(),
        nodes -> {
          Map<String, String> siteByNode = new HashMap<>();
          for (Site site : subject.group().sites()) {
            site.taintSelector()
                .ifPresent(
                    selector -> {
                      Map<String, List<String>> sharedWith = new LinkedHashMap<>();
                      nodes
                          .matching(selector.value())
                          .forEach(
                              node -> {
                                String earlier = siteByNode.putIfAbsent(node.name(), site.name());
                                if (earlier != null) {
                                  sharedWith
                                      .computeIfAbsent(earlier, unused -> new ArrayList<>())
                                      .add(node.name());
                                }
                              });
                      sharedWith.forEach(
                          (other, shared) ->
                              findings.add(
                                  selector.path(),
                                  "sites %s and %s both taint %s"
                                      .formatted(other, site.name(), Words.few(shared))));
                    });
          }
        });
  }

  static void zoneHasNoNode(Subject subject, Findings findings) {
    findings.given(
        subject.cluster().nodes(),
        nodes -> {
          for (Site site : subject.group().sites()) {
            site.zone()
                .filter(zone -> nodes.inZone(zone.value()).findAny().isEmpty())
                .ifPresent(
                    zone ->
                        findings.add(
                            zone.path(),
                            "no node is in zone "
                                + zone.value()
                                + ", so the pod of site "
                                + site.name()
                                + " stays Pending"));
          }
        });
  }

  private static String labels(Map<String, String> selector) {
    return new TreeMap<>(selector).entrySet().stream().map(Object::toString).collect(joining(","));
  }
}
