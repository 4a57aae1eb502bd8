package io.brprep.internal.source.terraform;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import io.brprep.internal.document.SyntaxException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** How each provider's resource holds its Kubernetes object. */
final class Providers {
  private Providers() {}

  static Optional<PlannedObject> objectIn(ResourceChange change, StandIns standIns) {
    if (!change.isManaged()) {
      return Optional.empty();
    }
    Optional<Sides> sides =
        switch (change.type()) {
          case "kubernetes_manifest" -> Optional.of(kubernetesManifest(change));
          case "kubectl_manifest" -> Optional.of(kubectlManifest(change));
          case "kubernetes_secret", "kubernetes_secret_v1" -> Optional.of(secret(change));
          case "kubernetes_secret_v1_data" -> partOfSecret(change);
          case "kubernetes_namespace", "kubernetes_namespace_v1" ->
              Optional.of(nameOnly("Namespace", change));
          case "kubernetes_config_map",
              "kubernetes_config_map_v1",
              "kubernetes_config_map_v1_data" ->
              Optional.of(nameOnly("ConfigMap", change));
          case PlannedObject.HELM_RELEASE -> Optional.of(helmRelease(change));
          default -> Optional.empty();
        };
    return sides.map(each -> each.planned(change, standIns));
  }

  /**
   * {@code manifest} is the configuration, and {@code object} what the cluster has. The planned
   * object cannot stand for the result: it has no sensitive marks, keeps old values in the place of
   * unknown ones, and drops map entries that the apply leaves alone.
   */
  private static Sides kubernetesManifest(ResourceChange change) {
    JsonNode last = Trees.withoutNulls(change.before().path("manifest"));
    JsonNode stored = Trees.withoutNulls(change.before().path("object"));
    JsonNode next = change.after().path("manifest").deepCopy();
    // The provider converts each value to the schema's type, so 500 may be sent as "500".
    for (Cursor written : Trees.leaves(next)) {
      JsonNode sent = Trees.at(change.after().path("object"), written.path());
      if (sent.isValueNode() && !sent.isNull() && sent.asText().equals(written.node().asText())) {
        Trees.set(next, written.path(), sent);
      }
    }
    return new Sides(
        change.fate(),
        stored.isObject() ? stored : last,
        last,
        next,
        change.unknown("manifest"),
        Sets.union(change.sensitive("manifest"), change.sensitive("object")),
        false);
  }

  private static Sides kubectlManifest(ResourceChange change) {
    JsonNode before = change.before();
    JsonNode last = body(before, change);
    PlannedObject.Fate fate = change.fate();
    if (before.path("apply_only").asBoolean() && fate == PlannedObject.Fate.DELETED) {
      fate = PlannedObject.Fate.STAYS;
    }
    boolean drifted =
        !before.path("drift").asText("").isEmpty()
            || (before.hasNonNull("live_manifest_incluster")
                && !before.get("live_manifest_incluster").equals(before.path("yaml_incluster")));
    return new Sides(
        fate,
        last,
        last,
        body(change.after(), change),
        Sets.union(change.unknown("yaml_body"), change.unknown("override_namespace")),
        sensitiveInBody(change),
        drifted && fate == PlannedObject.Fate.UPDATED);
  }

  private static JsonNode body(JsonNode attributes, ResourceChange change) {
    JsonNode body;
    try {
      body =
          Documents.parse(attributes.path("yaml_body").asText("")).stream()
              .findFirst()
              .map(Document::root)
              .orElse(Trees.ABSENT);
    } catch (SyntaxException e) {
      throw change.fault("yaml_body: " + e.getMessage());
    }
    Cursor.at(attributes)
        .field("override_namespace")
        .text()
        .ifPresent(
            name -> Trees.set(body, FieldPath.of("metadata", "namespace"), TextNode.valueOf(name)));
    return body;
  }

  /**
   * The provider marks every {@code yaml_body}, and shows it all the same as {@code
   * yaml_body_parsed}, but for the {@code sensitive_fields}.
   */
  private static Set<FieldPath> sensitiveInBody(ResourceChange change) {
    List<JsonNode> sides = List.of(change.before(), change.after());
    boolean shown =
        sides.stream().anyMatch(side -> side.hasNonNull("yaml_body_parsed"))
            && change.sensitive("yaml_body_parsed").isEmpty();
    Set<FieldPath> places = new HashSet<>(shown ? Set.of() : change.sensitive("yaml_body"));
    for (JsonNode side : sides) {
      for (String dotted : Cursor.at(side).field("sensitive_fields").texts()) {
        places.add(FieldPath.of(Splitter.on('.').splitToStream(dotted).toArray(String[]::new)));
      }
    }
    return places;
  }

  /** A write-only value is in no plan. Its revision says that it is written again. */
  private static Sides secret(ResourceChange change) {
    boolean hidden = false;
    for (String values : List.of("data", "binary_data")) {
      String revision = values + "_wo_revision";
      hidden |=
          !change.unknown(values).isEmpty()
              || change.after().path(revision).asLong() != change.before().path(revision).asLong();
    }
    JsonNode last = secret(change.before());
    Set<FieldPath> unknown = hidden ? Set.of(FieldPath.of("stringData")) : Set.of();
    return new Sides(change.fate(), last, last, secret(change.after()), unknown, Set.of(), false);
  }

  private static JsonNode secret(JsonNode attributes) {
    if (!attributes.isObject()) {
      return Trees.ABSENT;
    }
    ObjectNode secret = named("Secret", attributes);
    secret.set("stringData", attributes.get("data"));
    secret.set("data", attributes.get("binary_data"));
    return Trees.withoutNulls(secret);
  }

  /** This resource writes some keys of a Secret, so the plan shows neither side whole. */
  private static Optional<Sides> partOfSecret(ResourceChange change) {
    if (change.fate() == PlannedObject.Fate.STAYS) {
      return Optional.empty();
    }
    JsonNode secret =
        Trees.withoutNulls(
            named("Secret", change.after().isObject() ? change.after() : change.before()));
    return Optional.of(
        new Sides(
            PlannedObject.Fate.UPDATED,
            secret,
            secret,
            secret,
            Set.of(FieldPath.of("stringData")),
            Set.of(),
            false));
  }

  /** For a kind of which it matters only that it changes or goes. */
  private static Sides nameOnly(String kind, ResourceChange change) {
    JsonNode object =
        Trees.withoutNulls(
            named(kind, change.before().isObject() ? change.before() : change.after()));
    return new Sides(change.fate(), object, object, object, Set.of(), Set.of(), false);
  }

  /** An object of the core API, with the name that a resource's metadata block gives it. */
  private static ObjectNode named(String kind, JsonNode attributes) {
    ObjectNode object = object("v1", kind);
    ObjectNode metadata = object.putObject("metadata");
    for (String field : List.of("name", "namespace")) {
      metadata.set(field, attributes.path("metadata").path(0).get(field));
    }
    return object;
  }

  private static Sides helmRelease(ResourceChange change) {
    JsonNode last = helmRelease(change.before(), change);
    return new Sides(
        change.fate(), last, last, helmRelease(change.after(), change), Set.of(), Set.of(), false);
  }

  private static JsonNode helmRelease(JsonNode attributes, ResourceChange change) {
    if (!attributes.isObject()) {
      return Trees.ABSENT;
    }
    ObjectNode release = object("terraform", PlannedObject.HELM_RELEASE);
    release.putObject("metadata").put("name", change.address());
    return release.set("spec", attributes);
  }

  private static ObjectNode object(String apiVersion, String kind) {
    return JsonNodeFactory.instance.objectNode().put("apiVersion", apiVersion).put("kind", kind);
  }
}
