package io.brprep.internal.bloodraven.admission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Resources;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import io.brprep.internal.document.SyntaxException;
import io.brprep.testing.Definitions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.yaml.snakeyaml.Yaml;

class AdmissionPropertiesTest {
  private static final String NOISE = "{}[]:,-&*!|>'\"#%?\\ \t\n\r0e.<\0\uFEFF\uD83D";

  @ParameterizedTest
  @EnumSource(Generation.class)
  void keyOrderAndNotationChangeNothing(Generation generation) {
    ObjectNode valid = Definitions.richGroup(generation);
    for (int seed = 0; seed < 100; seed++) {
      var random = new Random(seed * 7919L);
      ObjectNode group = new RandomEdits(generation, random, true).ofSpec(valid, 3);
      Optional<JsonNode> stored = Optional.<JsonNode>of(valid).filter(old -> random.nextBoolean());
      JsonNode shuffled = shuffle(group, random);
      String yaml = new Yaml().dump(new ObjectMapper().convertValue(shuffled, Object.class));

      for (String text : List.of(shuffled.toPrettyString(), yaml)) {
        assertThat(judge(generation, Documents.parse(text).get(0).root(), stored))
            .as("seed %d", seed)
            .containsExactlyInAnyOrderElementsOf(judge(generation, group, stored));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Generation.class)
  void aDamagedFileGivesAVerdictOrASyntaxError(Generation generation) {
    ObjectNode valid = Definitions.richGroup(generation);
    String yaml = Resources.text(Definitions.class, "rich-" + generation.label() + ".yaml");
    int judged = 0;
    for (int seed = 0; seed < 500; seed++) {
      String text = damage(seed % 2 == 0 ? yaml : valid.toPrettyString(), new Random(seed * 7919L));

      Throwable thrown =
          catchThrowable(
              () ->
                  Documents.parse(text).stream()
                      .map(Document::root)
                      .filter(JsonNode::isObject)
                      .forEach(group -> judge(generation, group, Optional.of(valid))));

      if (thrown == null) {
        judged++;
      } else {
        assertThat(thrown).as("seed %d", seed).isInstanceOf(SyntaxException.class);
      }
    }
    assertThat(judged).isBetween(50, 450);
  }

  private static String damage(String text, Random random) {
    var damaged = new StringBuilder(text);
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(damaged.length());
      damaged.replace(
          at, at + random.nextInt(3), "" + NOISE.charAt(random.nextInt(NOISE.length())));
    }
    return damaged.toString();
  }

  private static JsonNode shuffle(JsonNode value, Random random) {
    if (value.isArray()) {
      return JsonNodeFactory.instance
          .arrayNode()
          .addAll(value.valueStream().map(item -> shuffle(item, random)).toList());
    }
    List<Map.Entry<String, JsonNode>> fields = new ArrayList<>(value.properties());
    Collections.shuffle(fields, random);
    ObjectNode copy = JsonNodeFactory.instance.objectNode();
    fields.forEach(field -> copy.set(field.getKey(), shuffle(field.getValue(), random)));
    return value.isObject() ? copy : value;
  }

  private static List<Finding> judge(
      Generation generation, JsonNode group, Optional<JsonNode> stored) {
    var admission = new Admission(Bundled.definition(generation.release()));
    return admission
        .judge(new Admission.Request(group, admission.defaulted(group), Fact.known(stored)))
        .rejections();
  }
}
