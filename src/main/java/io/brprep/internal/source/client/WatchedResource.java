package io.brprep.internal.source.client;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Informable;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;

/**
 * The objects that an informer follows. An empty string stands for the core group, for all
 * namespaces, for no selector, or for any name.
 *
 * @param labelSelector in kubectl's syntax
 */
public record WatchedResource(
    String apiGroup,
    String version,
    String plural,
    String kind,
    String namespace,
    String labelSelector,
    String name) {

  String apiVersion() {
    return apiGroup.isEmpty() ? version : apiGroup + "/" + version;
  }

  Informable<GenericKubernetesResource> in(KubernetesClient client) {
    var everywhere =
        client.genericKubernetesResources(
            new ResourceDefinitionContext.Builder()
                .withGroup(apiGroup)
                .withVersion(version)
                .withPlural(plural)
                .withKind(kind)
                .withNamespaced(true)
                .build());
    var selected =
        (namespace.isEmpty() ? everywhere.inAnyNamespace() : everywhere.inNamespace(namespace))
            .withLabelSelector(labelSelector);
    return name.isEmpty() ? selected : selected.withField("metadata.name", name);
  }
}
