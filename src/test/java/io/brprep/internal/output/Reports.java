package io.brprep.internal.output;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.brprep.internal.assess.evidence.EvidenceFile;
import io.brprep.internal.assess.evidence.GateTerms;
import io.brprep.internal.assess.proposal.Options;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.pipeline.Pipeline;
import io.brprep.internal.pipeline.load.NamedGroups;
import io.brprep.internal.source.cluster.GivenObjects;
import io.brprep.internal.source.cluster.GivenSource;
import io.brprep.testing.Sample;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reports that only a cluster gives, made without one. */
final class Reports {
  static final int EVICTED_PODS = 7;

  private Reports() {}

  /**
   * A gated upgrade of a live group that runs on iad. Nodes, pods and budgets are known; all else
   * is a SKIP. The evidence attests the communication alone.
   *
   * @param text the context's name, and the recipient of the notice
   */
  static Report live(String text) {
    String digest =
        live(text, Optional.empty()).groups().get(0).gate().orElseThrow().changeDigest();
    var evidence = JsonNodeFactory.instance.objectNode().put("change", digest);
    evidence.putObject("communication").put("sentAt", "2026-12-01T09:00:00Z").put("to", text);
    return live(text, Optional.of(evidence.toString()));
  }

  private static Report live(String context, Optional<String> evidence) {
    Options options =
        Options.DEFAULT
            .targeting(Optional.of("mysql:9.7.2"))
            .gatedBy(GateTerms.of(evidence.map(EvidenceFile::parse)));
    var cluster =
        new GivenSource(
            new ClusterOrigin(context, "https://cluster.example.com"),
            "ledger-db",
            new GivenObjects(objects()));
    return Pipeline.of(options, cluster, Instant.parse("2026-12-02T02:00:00Z"))
        .runLive(new NamedGroups(Optional.empty(), List.of("ledger")));
  }

  private static Map<Resource, List<JsonNode>> objects() {
    Sample group =
        Sample.good(Generation.V1_8)
            .with("spec.replication.readOnlyMaxLagSeconds", "300")
            .runningOn("iad");
    return Map.of(
        kind(GroupKind.KIND), List.of(group.tree()),
        kind("Node"),
            List.of(
                node("iad", "us-east-1a"), node("pdx", "us-west-2a"), node("reader", "us-east-1b")),
        kind("Pod"), IntStream.rangeClosed(1, EVICTED_PODS).mapToObj(Reports::pod).toList(),
        kind("PodDisruptionBudget"),
            List.of(
                Sample.yaml(
                    "{metadata: {namespace: shop, name: cart}, spec: {selector: {matchLabels: {app:"
                        + " cart}}}}")));
  }

  private static JsonNode node(String site, String zone) {
    return Sample.yaml(
        """
        metadata:
          name: node-%s
          labels: {ledger.example.com/site: %s, topology.kubernetes.io/zone: %s}
        """
            .formatted(site, site, zone));
  }

  private static JsonNode pod(int number) {
    return Sample.yaml(
        """
        metadata: {namespace: shop, name: cart-%d, labels: {app: cart}}
        spec: {nodeName: node-iad}
        status: {phase: Running}
        """
            .formatted(number));
  }

  private static Resource kind(String kind) {
    return Resource.ofKind(kind).orElseThrow();
  }
}
