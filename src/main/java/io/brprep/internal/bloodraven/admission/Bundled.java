package io.brprep.internal.bloodraven.admission;

import static java.util.Objects.requireNonNull;

import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.Resources;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.schema.Constraint;
import io.brprep.internal.kubernetes.schema.Schema;
import java.util.LinkedHashMap;
import java.util.Map;

/** The definitions that are compiled in. The native image builds them ahead of time. */
public final class Bundled {
  private static final Map<Generation, Schema> SCHEMAS =
      Map.of(Generation.V1_6, group(Generation.V1_6), Generation.V1_8, group(Generation.V1_8));

  static final Schema METADATA = metadata(MetadataRules::identity);
  private static final Schema EMBEDDED_METADATA = metadata(MetadataRules::embeddedIdentity);

  private Bundled() {}

  /** The schema of a whole group. */
  public static Schema schema(Generation generation) {
    return requireNonNull(SCHEMAS.get(generation));
  }

  /** The schema of the metadata of an object that is embedded in another. */
  public static Schema embeddedMetadata() {
    return EMBEDDED_METADATA;
  }

  public static Definition definition(Release release) {
    Map<String, Definition.Version> versions = new LinkedHashMap<>();
    for (String version : release.servedVersions()) {
      versions.put(version, new Definition.Version(schema(release.generation()), true));
    }
    return new Definition("operator " + release.label(), release, versions, true);
  }

  /** The generation that a manifest is written for. Its apiVersion alone does not tell. */
  public static Generation generationOf(Cursor manifest) {
    return GenerationEvidence.in(manifest.node()).generation();
  }

  private static Schema group(Generation generation) {
    var book = new RuleBook();
    new CoreRules(generation).addTo(book);
    new SharedRules(generation).addTo(book);
    if (generation == Generation.V1_8) {
      AdmissionRules18.addTo(book);
      UpdateRules.addTo(book);
    } else {
      book.at("spec.sidecar.peerCheckInterval", ValueRules::requireDuration);
      book.at("spec.sidecar.leaseTimeout", ValueRules::requireDuration);
    }
    return FieldTable.read(
        Resources.text(Bundled.class, "group.fields"), generation, book.byPlace());
  }

  private static Schema metadata(Constraint identity) {
    var book = new RuleBook();
    book.at(RuleBook.ROOT, identity);
    MetadataRules.addTo(book);
    return FieldTable.read(
        Resources.text(Bundled.class, "metadata.fields"), Generation.V1_8, book.byPlace());
  }
}
