package io.brprep.internal.bloodraven.admission.crd;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.admission.Definition;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads the CustomResourceDefinition of a group. */
public final class SuppliedDefinition {
  private static final String API_VERSION = "apiextensions.k8s.io/v1";

  private SuppliedDefinition() {}

  /**
   * The definition, with its served versions. No rule or pattern is compiled until it applies.
   *
   * @param name how messages refer to it, such as its file's path
   * @throws UnusableException if it defines something else, or has no schema to judge by
   */
  public static Definition read(String name, JsonNode crd) {
    Cursor manifest = Cursor.at(crd);
    requireGroupDefinition(name, manifest);
    var reader = new SchemaReader(name);
    Map<String, Definition.Version> versions = new LinkedHashMap<>();
    for (Cursor version : manifest.get("spec.versions").items()) {
      if (version.field("served").isTrue()) {
        versions.put(version.field("name").textOrEmpty(), version(name, version, reader));
      }
    }
    if (versions.isEmpty()) {
      throw new UnusableException(name + " serves no version, so it has no schema to judge by");
    }
    return new Definition(name, release(versions), versions, false);
  }

  private static void requireGroupDefinition(String name, Cursor crd) {
    if (!crd.field("kind").is("CustomResourceDefinition")
        || !crd.field("apiVersion").is(API_VERSION)) {
      throw new UnusableException(name + " is not a CustomResourceDefinition of " + API_VERSION);
    }
    String kind = crd.get("spec.names.kind").textOrEmpty();
    String group = crd.get("spec.group").textOrEmpty();
    if (!kind.equals(GroupKind.KIND) || !group.equals(GroupKind.API_GROUP)) {
      throw new UnusableException(
          "%s defines %s, not %s.%s"
              .formatted(
                  name, Words.quote(kind + "." + group), GroupKind.KIND, GroupKind.API_GROUP));
    }
  }

  private static Definition.Version version(String name, Cursor version, SchemaReader reader) {
    Cursor schema = version.get("schema.openAPIV3Schema");
    if (!schema.field("type").is("object")) {
      throw new UnusableException(name + " has no schema of an object at " + schema.path());
    }
    return new Definition.Version(reader.root(schema), version.has("subresources.status"));
  }

  /** A definition does not name its release, but its fields and versions tell. */
  private static Release release(Map<String, Definition.Version> versions) {
    boolean reshaped =
        versions.values().stream()
            .flatMap(version -> version.root().field("spec").stream())
            .flatMap(spec -> spec.field("sites").stream())
            .anyMatch(sites -> sites.item().fields().containsKey("serverID"));
    if (!reshaped) {
      return Release.V1_6;
    }
    return versions.keySet().stream().allMatch("v1alpha1"::equals) ? Release.V1_7 : Release.V1_8;
  }
}
