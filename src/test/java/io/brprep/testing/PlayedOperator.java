package io.brprep.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Plays the operator's part for a group on the real server: Deployments, pods, DNS and the status.
 */
public final class PlayedOperator {
  private static final String MERGE = "application/merge-patch+json";
  private static final List<String> SITES = List.of("iad", "pdx", "reader");
  private static final String TEMPLATE =
      """
      metadata:
        labels: {app.kubernetes.io/name: mysql, app.kubernetes.io/instance: %s,
          app.kubernetes.io/managed-by: bloodraven, bloodraven.shipstream.io/site: %s}
        annotations: {bloodraven.shipstream.io/spec-hash: "%016x"}
      spec:
        tolerations: [{operator: Exists}]
        containers:
        - {name: mysql, image: %s, resources: %s}
        - {name: sidecar, image: sidecar, env: [{name: PEER_ADDRESSES, value: "%s"}]}
      """;

  private final TestCluster cluster = Tenant.cluster();
  private final Sample manifest;
  private final ObjectId id;
  private final UnaryOperator<String> nodeOfSite;
  private final String group;
  private final String deployments;
  private final String pods;
  private String active = "pdx";
  private int hashes;
  private boolean readerIsBroken;

  /** Gives each site its Deployment and a Ready pod. */
  public PlayedOperator(Tenant tenant) {
    this(tenant.manifest(), tenant::node);
  }

  /** The same for a stored copy of the good group, which runs on pdx. */
  public PlayedOperator(Sample manifest, UnaryOperator<String> nodeOfSite) {
    this.manifest = manifest;
    this.id = ObjectId.of(manifest.tree());
    this.nodeOfSite = nodeOfSite;
    this.group = in("/apis/shipstream.io/v1beta1", GroupKind.PLURAL) + "/" + id.name();
    this.deployments = in("/apis/apps/v1", "deployments");
    this.pods = in("/api/v1", "pods");
    for (String site : SITES) {
      cluster.create(deployments, deployment(site));
      start(site);
    }
    report("");
  }

  /** Somebody merges this into the group's spec. */
  public void store(String yaml) {
    succeed(cluster.call("PATCH", group, Map.of("spec", Sample.yaml(yaml)), MERGE));
  }

  public void deleteGroup() {
    succeed(cluster.call("DELETE", group, null, MERGE));
  }

  /** The site's Deployment takes the stored spec and a new hash, and its pod goes. */
  public void stop(String site) {
    report("UpdateReplica");
    succeed(cluster.call("PATCH", deployments + "/" + name(site), deployment(site), MERGE));
    succeed(cluster.call("DELETE", pods + "/" + name(site) + "?gracePeriodSeconds=0", null, MERGE));
  }

  public void start(String site) {
    String path = deployments + "/" + name(site);
    JsonNode stored = cluster.get(path).body();
    ObjectNode pod = stored.at("/spec/template").deepCopy();
    pod.withObjectProperty("metadata").put("name", name(site));
    pod.withObjectProperty("spec").put("nodeName", nodeOfSite.apply(site));
    cluster.create(pods, pod);
    cluster.setStatus(
        pods + "/" + name(site),
        Sample.yaml("{phase: Running, conditions: [{type: Ready, status: 'True'}]}"));
    cluster.setStatus(
        path,
        Sample.yaml(
            "{observedGeneration: %s, replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}"
                .formatted(stored.at("/metadata/generation"))));
  }

  public void restart(String site) {
    stop(site);
    start(site);
  }

  /** The next status names this site as the active one. */
  public void promote(String site) {
    active = site;
  }

  /** A whole ordered update, from either candidate to the other. */
  public void roll() {
    String former = active;
    String successor = former.equals("pdx") ? "iad" : "pdx";
    restart(successor);
    restart("reader");
    promote(successor);
    restart(former);
    report("");
  }

  /** From now on the status says that the reader does not replicate. */
  public void breakReader() {
    readerIsBroken = true;
  }

  /** Writes the DNS record, and the status in this phase of an update. */
  public void report(String phase) {
    JsonNode stored = cluster.get(group).body();
    publish(Cursor.at(stored).field("spec"));
    Sample reported =
        manifest
            .runningOn(active)
            .with("status.updatePhase", "'" + phase + "'")
            .with("status.observedGeneration", stored.at("/metadata/generation"))
            .with(
                "status.conditions",
                "[{type: Ready, status: 'True', reason: Healthy, message: '', lastTransitionTime:"
                    + " '2026-01-01T00:00:00Z'}]")
            .with("status.sites.2.replication", readerIsBroken ? "Broken" : "Healthy");
    cluster.setStatus(group, reported.tree().get("status"));
  }

  private void publish(Cursor spec) {
    String name = "bloodraven-" + id.name();
    JsonNode record =
        Sample.yaml(
            """
            {apiVersion: externaldns.k8s.io/v1alpha1, kind: DNSEndpoint, metadata: {name: %s},
             spec: {endpoints: [{dnsName: %s, recordType: A, targets: [%s], recordTTL: %s}]}}
            """
                .formatted(
                    name,
                    spec.get("dns.hostname").node(),
                    spec.field("sites").named(active).orElseThrow().field("loadBalancerIP").node(),
                    spec.get("dns.ttlSeconds").node()));
    String path = in("/apis/externaldns.k8s.io/v1alpha1", "dnsendpoints") + "/" + name;
    TestCluster.Response response =
        cluster.call(
            "PATCH",
            path + "?fieldManager=bloodraven&force=true",
            record,
            "application/apply-patch+yaml");
    assertThat(response.status()).as("%s", response.body()).isIn(200, 201);
  }

  private String peersOf(String site) {
    return SITES.stream()
        .filter(other -> !other.equals(site))
        .map(other -> name(other) + "-internal." + id.namespace() + ".svc.cluster.local:8080")
        .collect(joining(","));
  }

  private String in(String api, String plural) {
    return api + "/namespaces/" + id.namespace() + "/" + plural;
  }

  private JsonNode deployment(String site) {
    Cursor spec = Cursor.at(cluster.get(group).body()).field("spec");
    JsonNode template =
        Sample.yaml(
            TEMPLATE.formatted(
                id.name(),
                site,
                ++hashes,
                spec.field("image").node(),
                spec.field("sites").named(site).orElseThrow().field("resources").node(),
                peersOf(site)));
    JsonNode labels = template.at("/metadata/labels");
    return Sample.yaml(
        "{metadata: {name: %s, labels: %s}, spec: {selector: {matchLabels: %2$s}, template: %3$s}}"
            .formatted(name(site), labels, template));
  }

  private String name(String site) {
    return "mysql-" + id.name() + "-" + site;
  }

  private static void succeed(TestCluster.Response response) {
    assertThat(response.status()).as("%s", response.body()).isEqualTo(200);
  }
}
