package io.brprep.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.document.Cursor;
import java.util.List;
import java.util.Map;

/** Plays the operator's part for a tenant on the real server: Deployments, pods and the status. */
public final class PlayedOperator {
  private static final String MERGE = "application/merge-patch+json";
  private static final String TEMPLATE =
      """
      metadata:
        labels: {app.kubernetes.io/name: mysql, app.kubernetes.io/instance: ledger,
          app.kubernetes.io/managed-by: bloodraven, bloodraven.shipstream.io/site: %s}
        annotations: {bloodraven.shipstream.io/spec-hash: "%016x"}
      spec:
        tolerations: [{operator: Exists}]
        containers: [{name: mysql, image: %s, resources: %s}]
      """;

  private final TestCluster cluster = Tenant.cluster();
  private final Tenant tenant;
  private final String group;
  private final String deployments;
  private final String pods;
  private String active = "pdx";
  private int hashes;

  /** Gives each site its Deployment and a Ready pod. */
  public PlayedOperator(Tenant tenant) {
    this.tenant = tenant;
    this.group = tenant.collection(GroupKind.PLURAL) + "/ledger";
    this.deployments = "/apis/apps/v1/namespaces/" + tenant.namespace() + "/deployments";
    this.pods = "/api/v1/namespaces/" + tenant.namespace() + "/pods";
    for (String site : List.of("iad", "pdx", "reader")) {
      cluster.create(deployments, deployment(site));
      start(site);
    }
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
    pod.withObjectProperty("spec").put("nodeName", tenant.node(site));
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

  /** A whole ordered update, from either candidate to the other. */
  public void roll() {
    String former = active;
    String successor = former.equals("pdx") ? "iad" : "pdx";
    restart(successor);
    restart("reader");
    active = successor;
    restart(former);
    report("");
  }

  /** Writes the status of a sound group in this phase of an update. */
  public void report(String phase) {
    cluster.setStatus(
        group,
        tenant
            .manifest()
            .runningOn(active)
            .with("status.updatePhase", "'" + phase + "'")
            .tree()
            .get("status"));
  }

  private JsonNode deployment(String site) {
    Cursor spec = Cursor.at(cluster.get(group).body()).field("spec");
    JsonNode template =
        Sample.yaml(
            TEMPLATE.formatted(
                site,
                ++hashes,
                spec.field("image").node(),
                spec.field("sites").named(site).orElseThrow().field("resources").node()));
    JsonNode labels = template.at("/metadata/labels");
    return Sample.yaml(
        "{metadata: {name: %s, labels: %s}, spec: {selector: {matchLabels: %2$s}, template: %3$s}}"
            .formatted(name(site), labels, template));
  }

  private static String name(String site) {
    return "mysql-ledger-" + site;
  }

  private static void succeed(TestCluster.Response response) {
    assertThat(response.status()).as("%s", response.body()).isEqualTo(200);
  }
}
