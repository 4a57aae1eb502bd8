package io.brprep.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.GroupKind;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A namespace of the shared cluster in which the good group runs on pdx, with all that it needs.
 * Its labels, addresses and archive are its own, so that tests can share the server.
 */
public final class Tenant {
  public static final String SECRET_VALUE = "never-show-this";

  private static final AtomicInteger NUMBERS = new AtomicInteger();
  private static final String REPLICA_SET =
      "{apiVersion: apps/v1, kind: ReplicaSet, name: app, uid: app, controller: true}";
  private static final List<String> SITES = List.of("iad", "pdx", "reader");
  private static final Supplier<TestCluster> FURNISHED = Suppliers.memoize(Tenant::furnish);

  private final TestCluster cluster = cluster();
  private final String namespace = "tenant-" + NUMBERS.incrementAndGet();
  private final Sample manifest;

  /** Stores the good group of generation 1.8, with these edits. */
  public Tenant(UnaryOperator<Sample> edits) {
    create("/api/v1/namespaces", "{metadata: {name: %s}}".formatted(namespace));
    Sample own =
        Sample.good(Generation.V1_8)
            .with("metadata.namespace", namespace)
            .with("spec.dns.hostname", namespace + ".example.com")
            .with("spec.backup.profiles.0.storage.s3.prefix", namespace);
    for (int i = 0; i < SITES.size(); i++) {
      own = own.with("spec.sites." + i + ".zone", node(SITES.get(i)));
      addNode(node(SITES.get(i)));
      if (i < 2) {
        own =
            own.with(
                    "spec.sites." + i + ".taintNodeSelector",
                    "{site: %s}".formatted(node(SITES.get(i))))
                .with(
                    "spec.sites." + i + ".loadBalancerIP",
                    "198.51.%s.%d".formatted(namespace.replace("tenant-", ""), i + 1));
      }
    }
    addSecrets();
    addOperatorLease();
    manifest = edits.apply(own);
    cluster.create(collection(GroupKind.PLURAL), manifest.tree());
    Sample running = manifest.runningOn("pdx").with("status.observedGeneration", "1");
    cluster.setStatus(collection(GroupKind.PLURAL) + "/ledger", running.tree().get("status"));
    cluster.create(
        "/apis/externaldns.k8s.io/v1alpha1/namespaces/" + namespace + "/dnsendpoints",
        OperatorsWork.dnsEndpoint(running).orElseThrow().tree());
  }

  /** The shared cluster, with the operator's definitions and the good group's storage class. */
  public static TestCluster cluster() {
    return FURNISHED.get();
  }

  public String namespace() {
    return namespace;
  }

  public Sample manifest() {
    return manifest;
  }

  public String node(String site) {
    return namespace + "-" + site;
  }

  /** The path of one of the operator's resources in this namespace. */
  public String collection(String plural) {
    return "/apis/shipstream.io/v1beta1/namespaces/" + namespace + "/" + plural;
  }

  public JsonNode create(String collection, String yaml) {
    return cluster.create(collection, Sample.yaml(yaml));
  }

  public void addPod(String name, String site) {
    create(
        "/api/v1/namespaces/" + namespace + "/pods",
        "{metadata: {name: %s, labels: {app: %s}, ownerReferences: [%s]}, spec: {nodeName: %s, containers: [{name: app, image: app}]}}"
            .formatted(name, name, REPLICA_SET, node(site)));
  }

  /** Adds a backup of the group that has just succeeded and been verified. */
  public void addVerifiedBackup() {
    String object =
        """
        {apiVersion: shipstream.io/v1beta1, kind: %s, metadata: {name: latest},
         spec: {failoverGroupRef: {name: ledger}, profileName: nightly},
         status: {phase: Succeeded, completionTime: '%s', %s}}
        """;
    JsonNode owner =
        cluster.get(collection(GroupKind.PLURAL) + "/ledger").body().at("/metadata/uid");
    JsonNode backup =
        create(
            collection("mysqlbackups"),
            object.formatted("MysqlBackup", Instant.now(), "failoverGroupUID: " + owner));
    create(
        collection("mysqlbackupverifications"),
        object.formatted(
            "MysqlBackupVerification",
            Instant.now(),
            "backupRef: {name: latest, uid: " + backup.at("/metadata/uid") + "}"));
  }

  public void addNode(String name) {
    create(
        "/api/v1/nodes",
        """
        metadata: {name: NAME, labels: {site: NAME, topology.kubernetes.io/zone: NAME}}
        status:
          allocatable: {cpu: "16", memory: 64Gi, pods: "110"}
          conditions: [{type: Ready, status: "True"}]
        """
            .replace("NAME", name));
  }

  /** The operator serves every tenant, so the server refuses the Lease of all but the first. */
  private void addOperatorLease() {
    String renewed =
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString().replace("Z", ".000000Z");
    cluster.call(
        "POST",
        "/apis/coordination.k8s.io/v1/namespaces/default/leases",
        Map.of(
            "metadata",
            Map.of("name", "bloodraven.shipstream.io"),
            "spec",
            Map.of(
                "holderIdentity",
                "operator_1",
                "leaseDurationSeconds",
                30 * 86400,
                "renewTime",
                renewed)),
        "application/json");
  }

  private void addSecrets() {
    for (String account : List.of("operator", "app", "reports", "metrics", "dumps")) {
      addSecret(
          "ledger-" + account,
          Map.of(
              "username", account, "password", SECRET_VALUE, "MYSQL_ROOT_PASSWORD", SECRET_VALUE));
    }
    addSecret(
        "ledger-bucket", Map.of("AWS_ACCESS_KEY_ID", "id", "AWS_SECRET_ACCESS_KEY", SECRET_VALUE));
    addSecret("ledger-dump-key", Map.of("passphrase", SECRET_VALUE));
    Identity server =
        cluster
            .authority()
            .issue("CN=ledger", Identity.newKeys("EC"), "*." + namespace + ".svc.cluster.local");
    addSecret(
        "ledger-tls",
        Map.of(
            "ca.crt",
            cluster.authority().certificatePem(),
            "tls.crt",
            server.certificatePem(),
            "tls.key",
            server.keyPem()));
  }

  private void addSecret(String name, Map<String, String> data) {
    cluster.create(
        "/api/v1/namespaces/" + namespace + "/secrets",
        Map.of("metadata", Map.of("name", name), "stringData", data));
  }

  private static TestCluster furnish() {
    TestCluster cluster = TestCluster.shared();
    cluster.install(Definitions.crdWithRules(Generation.V1_8));
    cluster.install(open(GroupKind.API_GROUP, "v1beta1", "MysqlBackup"));
    cluster.install(open(GroupKind.API_GROUP, "v1beta1", "MysqlBackupVerification"));
    cluster.install(open("externaldns.k8s.io", "v1alpha1", "DNSEndpoint"));
    cluster.create(
        "/apis/storage.k8s.io/v1/storageclasses",
        Sample.yaml(
            """
            metadata: {name: fast-retained}
            provisioner: example.com/disk
            reclaimPolicy: Retain
            volumeBindingMode: WaitForFirstConsumer
            allowVolumeExpansion: true
            """));
    return cluster;
  }

  /** A definition that admits anything, a status included. */
  public static JsonNode open(String apiGroup, String version, String kind) {
    return Sample.yaml(
        """
        metadata:
          name: %4$s.%1$s
          annotations: {api-approved.kubernetes.io: unapproved}
        spec:
          group: %1$s
          scope: Namespaced
          names: {kind: %3$s, plural: %4$s}
          versions:
          - name: %2$s
            served: true
            storage: true
            schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
        """
            .formatted(apiGroup, version, kind, kind.toLowerCase(Locale.ROOT) + "s"));
  }
}
