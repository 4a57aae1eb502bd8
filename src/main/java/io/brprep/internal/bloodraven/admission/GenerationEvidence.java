package io.brprep.internal.bloodraven.admission;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.kubernetes.schema.Keyword;
import io.brprep.internal.kubernetes.schema.Schema;
import java.util.Map;
import java.util.Optional;

/**
 * What tells the generation that a manifest is written for. Operators 1.6 and 1.7 share an
 * apiVersion, so the fields are counted, and one stray field does not decide.
 *
 * @param beta whether the apiVersion is v1beta1, which only 1.8 serves
 * @param oldOnly how many names and spellings only 1.6 has
 * @param newOnly how many only 1.8 has
 */
public record GenerationEvidence(boolean beta, int oldOnly, int newOnly) {
  private static final String BETA = GroupKind.API_GROUP + "/v1beta1";

  public static GenerationEvidence in(JsonNode manifest) {
    if (BETA.equals(manifest.path("apiVersion").textValue())) {
      return new GenerationEvidence(true, 0, 0);
    }
    var tally = new Tally();
    tally.weigh(
        manifest.path("spec"),
        Bundled.schema(Generation.V1_6).at("spec"),
        Bundled.schema(Generation.V1_8).at("spec"));
    return new GenerationEvidence(false, tally.oldOnly, tally.newOnly);
  }

  public Generation generation() {
    return beta || newOnly > oldOnly ? Generation.V1_8 : Generation.V1_6;
  }

  private static final class Tally {
    private int oldOnly;
    private int newOnly;

    void weigh(JsonNode value, Schema old, Schema renewed) {
      if (count(takes(old, value), takes(renewed, value))) {
        return;
      }
      if (value.isArray()) {
        value.forEach(item -> weigh(item, old.item(), renewed.item()));
      }
      for (Map.Entry<String, JsonNode> field : value.properties()) {
        Optional<Schema> inOld = old.field(field.getKey());
        Optional<Schema> inNew = renewed.field(field.getKey());
        if (inOld.isPresent() && inNew.isPresent()) {
          weigh(field.getValue(), inOld.get(), inNew.get());
        } else {
          count(inOld.isPresent(), inNew.isPresent());
        }
      }
    }

    /** Counts what only one generation has, and tells whether this was such a thing. */
    private boolean count(boolean inOld, boolean inNew) {
      oldOnly += inOld && !inNew ? 1 : 0;
      newOnly += inNew && !inOld ? 1 : 0;
      return inOld != inNew;
    }

    /** Bounds and patterns are left out: a value that breaks one is a mistake, not a spelling. */
    private static boolean takes(Schema schema, JsonNode value) {
      for (Keyword keyword : schema.keywords()) {
        if (keyword instanceof Keyword.Choice choice) {
          return choice.values().contains(value);
        }
      }
      return schema.type().admits(value) || (schema.is(Schema.Trait.QUANTITY) && value.isNumber());
    }
  }
}
