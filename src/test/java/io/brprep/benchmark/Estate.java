package io.brprep.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.testing.TestCluster;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;

/** A real API server that holds healthy groups and all that surrounds them. */
final class Estate implements AutoCloseable {
  private static final int LOADERS = 16;
  private static final String DNS_ENDPOINTS =
      """
      {"metadata": {"name": "dnsendpoints.externaldns.k8s.io",
                    "annotations": {"api-approved.kubernetes.io": "unapproved"}},
       "spec": {"group": "externaldns.k8s.io", "scope": "Namespaced",
                "names": {"kind": "DNSEndpoint", "plural": "dnsendpoints"},
                "versions": [{"name": "v1alpha1", "served": true, "storage": true,
                              "schema": {"openAPIV3Schema": {
                                "type": "object", "x-kubernetes-preserve-unknown-fields": true}}}]}}
      """;
  private static final String STORAGE_CLASS =
      """
      {"metadata": {"name": "ssd"}, "provisioner": "example.com/ssd", "reclaimPolicy": "Retain",
       "volumeBindingMode": "WaitForFirstConsumer", "allowVolumeExpansion": true}
      """;

  /** Nothing renews the operator's Lease, so it is made to last. */
  private static final String LEASE =
      """
      {"metadata": {"name": "bloodraven.shipstream.io"},
       "spec": {"holderIdentity": "operator_1", "leaseDurationSeconds": 86400,
                "renewTime": "%s.000000Z"}}
      """;

  private final TestCluster cluster = TestCluster.start();
  private final Path kubeconfig = cluster.kubeconfig(TestCluster.ADMIN);
  private int groups;

  /** Starts with one full namespace. */
  Estate(JsonNode definition) {
    cluster.install(definition);
    cluster.install(DNS_ENDPOINTS);
    cluster.create("/apis/storage.k8s.io/v1/storageclasses", STORAGE_CLASS);
    cluster.create(
        "/apis/coordination.k8s.io/v1/namespaces/default/leases",
        LEASE.formatted(Instant.now().toString().substring(0, 19)));
    growTo(Tenant.PER_NAMESPACE);
  }

  TestCluster cluster() {
    return cluster;
  }

  Path kubeconfig() {
    return kubeconfig;
  }

  /** Adds groups until there are at least this many, and returns how many there are. */
  int growTo(int wanted) {
    for (int i = groups; i < wanted; i++) {
      if (i % Tenant.PER_NAMESPACE == 0) {
        cluster.create(
            "/api/v1/namespaces", Map.of("metadata", Map.of("name", new Tenant(i).namespace())));
      }
    }
    var loaders = new ForkJoinPool(LOADERS);
    try {
      IntStream added = IntStream.range(groups, wanted);
      loaders.submit(() -> added.parallel().forEach(i -> new Tenant(i).addTo(cluster))).join();
    } finally {
      loaders.shutdownNow();
    }
    groups = Math.max(groups, wanted);
    return groups;
  }

  @Override
  public void close() {
    cluster.close();
  }
}
