package io.brprep.testing;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.Optional;

/** The objects that the operator makes for a group, as its source describes them. */
public final class OperatorsWork {
  private static final String TEMPLATE =
      """
      metadata:
        labels: {app.kubernetes.io/name: mysql, app.kubernetes.io/instance: GROUP,
                 app.kubernetes.io/managed-by: bloodraven, PREFIX/site: SITE}
        annotations: {PREFIX/spec-hash: HASH}
      spec:
        tolerations: [{operator: Exists, effect: NoExecute}]
        containers:
        - name: mysql
        - {name: sidecar, env: [{name: PEER_ADDRESSES, value: 'PEERS'}]}
      """;

  private OperatorsWork() {}

  /** The template of a site's pod. */
  public static Sample template(Sample group, String site, String hash) {
    Generation generation = group.generation();
    Cursor spec = Cursor.at(group.tree()).field("spec");
    ObjectId id = ObjectId.of(group.tree());
    String peers =
        spec.field("sites").items().stream()
            .map(other -> other.field("name").textOrEmpty())
            .filter(other -> !other.equals(site))
            .map(
                other ->
                    "mysql-%s-%s-internal.%s.svc.cluster.local:8080"
                        .formatted(id.name(), other, id.namespace()))
            .collect(joining(","));
    String yaml =
        TEMPLATE
            .replace("GROUP", id.name())
            .replace("PREFIX", generation.either("shipstream.io", "bloodraven.shipstream.io"))
            .replace("SITE", site)
            .replace("HASH", hash)
            .replace("PEERS", peers);
    Sample pod = new Sample(generation, (ObjectNode) Sample.yaml(yaml));
    Cursor sidecarImage = spec.get(generation.either("sidecarImage", "sidecar.image"));
    pod =
        pod.with(
            "spec.containers.1.image",
            sidecarImage.text().orElse("ghcr.io/shipstream/bloodraven-sidecar:1.3.2"));
    pod = copy(spec.field("image"), pod, "spec.containers.0.image");
    pod =
        copy(
            spec.field("sites").named(site).orElseThrow().field("resources"),
            pod,
            "spec.containers.0.resources");
    pod = copy(spec.field("containerSecurityContext"), pod, "spec.containers.0.securityContext");
    pod =
        copy(
            spec.get(generation.either("sidecarResources", "sidecar.resources")),
            pod,
            "spec.containers.1.resources");
    pod = copy(spec.field("podSecurityContext"), pod, "spec.securityContext");
    for (Cursor extra : spec.field("extraContainers").items()) {
      pod = copy(extra, pod, "spec.containers." + pod.tree().at("/spec/containers").size());
    }
    return pod;
  }

  /** The DNSEndpoint that names the group's active site; empty if that has no address. */
  public static Optional<Sample> dnsEndpoint(Sample group) {
    Cursor root = Cursor.at(group.tree());
    ObjectId id = ObjectId.of(group.tree());
    String yaml =
        "{apiVersion: externaldns.k8s.io/v1alpha1, kind: DNSEndpoint, metadata: {namespace: '%s',"
            + " name: 'bloodraven-%s'}, spec: {endpoints: [{dnsName: '%s', recordType: A, targets:"
            + " ['%s']}]}}";
    return root.get("spec.sites")
        .named(root.get("status.activeSite").textOrEmpty())
        .flatMap(site -> site.field(group.generation().address()).text())
        .map(
            address ->
                yaml.formatted(
                    id.namespace(),
                    id.name(),
                    root.get("spec.dns.hostname").textOrEmpty(),
                    address))
        .map(text -> new Sample(group.generation(), (ObjectNode) Sample.yaml(text)));
  }

  private static Sample copy(Cursor value, Sample into, String path) {
    return value.exists() ? into.with(path, value.node()) : into;
  }
}
