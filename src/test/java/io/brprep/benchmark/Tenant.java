package io.brprep.benchmark;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.OperatorsWork;
import io.brprep.testing.Sample;
import io.brprep.testing.TestCluster;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/**
 * One healthy group, with its 6 Secrets, 5 nodes, 20 pods, and all else that the operator makes for
 * it.
 */
record Tenant(int number) {
  static final int PER_NAMESPACE = 4;

  /** Beside the pods of the three sites. */
  private static final int PODS = 17;

  private static final List<String> SITE_OF_NODE = List.of("iad", "iad", "pdx", "pdx", "ord");
  private static final List<String> LOGINS =
      List.of("operator", "app", "reader", "monitor", "backup");

  String name() {
    return "db" + number;
  }

  String namespace() {
    return "team" + number / PER_NAMESPACE;
  }

  String manifest(String namespace) {
    return """
    apiVersion: shipstream.io/v1beta1
    kind: MysqlFailoverGroup
    metadata:
      name: %1$s
      namespace: %2$s
    spec:
      image: mysql:9.7.1
      mysqlConf:
        max_connections: "800"
      dns:
        hostname: %1$s.db.example.com
      credentials:
        operatorSecretName: %1$s-operator
        appSecretName: %1$s-app
        readOnlySecretName: %1$s-reader
        monitorSecretName: %1$s-monitor
        backupSecretName: %1$s-backup
      backup:
        profiles:
          - name: daily
            storage:
              type: S3
              s3:
                bucket: backups
                prefix: %1$s
                credentialsSecretName: %1$s-s3
        schedules:
          - name: daily
            profileName: daily
            schedule: 30 3 * * *
      sites:
    """
            .formatted(name(), namespace)
        + (candidate("iad", 1) + candidate("pdx", 2) + site("ord", 3, "ReadOnly")).indent(4);
  }

  void addTo(TestCluster cluster) {
    String in = "/namespaces/" + namespace();
    for (String login : LOGINS) {
      cluster.create(
          "/api/v1" + in + "/secrets",
          secret(login, "username", "password", "MYSQL_ROOT_PASSWORD"));
    }
    cluster.create(
        "/api/v1" + in + "/secrets", secret("s3", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"));
    for (int i = 0; i < SITE_OF_NODE.size(); i++) {
      cluster.create("/api/v1/nodes", node(i));
    }
    for (int i = 0; i < PODS; i++) {
      cluster.create("/api/v1" + in + "/pods", pod(i));
    }
    cluster.create("/apis/policy/v1" + in + "/poddisruptionbudgets", budget());
    String groups = "/apis/shipstream.io/v1beta1" + in + "/mysqlfailovergroups";
    cluster.create(groups, new Yaml().load(manifest(namespace())));
    JsonNode stored =
        cluster.setStatus(
            groups + "/" + name(),
            """
            {"activeSite": "iad", "observedGeneration": 1, "sites": [
               {"name": "iad", "state": "Writable"},
               {"name": "pdx", "state": "ReadOnly", "replication": "Healthy", "secondsBehindSource": 0},
               {"name": "ord", "state": "ReadOnly", "replication": "Healthy", "secondsBehindSource": 0}],
             "conditions": [{"type": "Ready", "status": "True", "reason": "Healthy", "message": "",
                             "lastTransitionTime": "2026-01-01T00:00:00Z"}]}
            """);
    addOperatorsWork(new Sample(Generation.V1_8, (ObjectNode) stored), cluster);
  }

  /** The DNS record, and for each site a Deployment and its Ready pod. */
  private void addOperatorsWork(Sample group, TestCluster cluster) {
    String in = "/namespaces/" + namespace();
    cluster.create(
        "/apis/externaldns.k8s.io/v1alpha1" + in + "/dnsendpoints",
        OperatorsWork.dnsEndpoint(group).orElseThrow().tree());
    for (String site : Set.copyOf(SITE_OF_NODE)) {
      String name = "mysql-" + name() + "-" + site;
      Sample template = OperatorsWork.template(group, site, "a1");
      JsonNode labels = template.tree().at("/metadata/labels");
      String deployments = "/apis/apps/v1" + in + "/deployments";
      cluster.create(
          deployments,
          Map.of(
              "metadata",
              Map.of("name", name, "labels", labels),
              "spec",
              Map.of("selector", Map.of("matchLabels", labels), "template", template.tree())));
      cluster.setStatus(
          deployments + "/" + name,
          Sample.yaml(
              "{observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 1,"
                  + " availableReplicas: 1}"));
      cluster.create(
          "/api/v1" + in + "/pods",
          template
              .with("metadata.name", name)
              .with("spec.nodeName", name() + "-node" + SITE_OF_NODE.indexOf(site))
              .tree());
      cluster.setStatus(
          "/api/v1" + in + "/pods/" + name,
          Sample.yaml("{phase: Running, conditions: [{type: Ready, status: 'True'}]}"));
    }
  }

  private String candidate(String site, int id) {
    return site(site, id, "PrimaryCandidate")
        + """
          loadBalancerIP: 10.%d.%d.%d
          taintNodeSelector:
            pool: %s-%s
        """
            .formatted(id, number / 250, number % 250 + 1, name(), site);
  }

  private static String site(String site, int id, String role) {
    return """
    - name: %1$s
      role: %2$s
      serverID: %3$d
      zone: %1$s
      storage:
        storageClassName: ssd
        size: 500Gi
      resources:
        requests:
          cpu: "2"
          memory: 8Gi
        limits:
          cpu: "2"
          memory: 8Gi
    """
        .formatted(site, role, id);
  }

  private Map<String, Object> secret(String role, String... keys) {
    return Map.of(
        "metadata", Map.of("name", name() + "-" + role),
        "stringData", Stream.of(keys).collect(toMap(key -> key, key -> role)));
  }

  private String node(int index) {
    return """
    {"metadata": {"name": "%1$s-node%2$d", "labels": {
       "kubernetes.io/hostname": "%1$s-node%2$d", "kubernetes.io/os": "linux",
       "topology.kubernetes.io/zone": "%3$s", "pool": "%1$s-%3$s"}},
     "status": {"capacity": {"cpu": "16", "memory": "64Gi", "pods": "110"},
                "conditions": [{"type": "Ready", "status": "True"}]}}
    """
        .formatted(name(), index, SITE_OF_NODE.get(index));
  }

  private String pod(int index) {
    return """
    {"metadata": {"name": "%1$s-app%2$d", "labels": {"app": "%1$s"}},
     "spec": {"nodeName": "%1$s-node%3$d", "containers": [{
       "name": "app", "image": "example.com/app:1.0", "ports": [{"containerPort": 8080}],
       "env": [{"name": "DB_HOST", "value": "%1$s.db.example.com"}],
       "resources": {"requests": {"cpu": "250m", "memory": "512Mi"}}}]}}
    """
        .formatted(name(), index, index % SITE_OF_NODE.size());
  }

  private String budget() {
    return """
    {"metadata": {"name": "%1$s-app"},
     "spec": {"maxUnavailable": 1, "selector": {"matchLabels": {"app": "%1$s"}}}}
    """
        .formatted(name());
  }
}
