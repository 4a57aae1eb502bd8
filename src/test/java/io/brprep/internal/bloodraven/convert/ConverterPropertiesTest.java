package io.brprep.internal.bloodraven.convert;

import static io.brprep.internal.bloodraven.convert.ConverterTest.NEW;
import static io.brprep.internal.bloodraven.convert.ConverterTest.OLD;
import static io.brprep.internal.bloodraven.convert.ConverterTest.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.testing.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** However a group is written, it converts to the same value. {@code -Dseeds=N} runs more. */
class ConverterPropertiesTest {
  private static final int SEEDS = Integer.getInteger("seeds", 150);
  private static final Pattern COMMENT = Pattern.compile("# note.*");
  private static final JsonNode MISFITS = Sample.yaml("[null, 0, 7, '', word, true, [], [1], {}]");

  @Test
  void theStyleChangesNothingAndNoCommentIsLost() {
    JsonNode expected = tree(NEW);
    for (int seed = 0; seed < SEEDS; seed++) {
      String text = new RandomYaml(new Random(seed)).document(tree(OLD));

      assertThat(tree(converted(text, seed))).as("seed %d", seed).isEqualTo(expected);
    }
  }

  @Test
  void aDamagedGroupConvertsAlikeFromYamlAndJson() {
    for (int seed = 0; seed < SEEDS; seed++) {
      var random = new Random(seed);
      JsonNode group = tree(OLD);
      for (int i = 0; i < 6; i++) {
        damage(group.get("spec"), random);
      }
      String json = random.nextBoolean() ? group.toString() : group.toPrettyString();

      assertThat(tree(converted(new RandomYaml(random).document(group), seed)))
          .as("seed %d", seed)
          .isEqualTo(tree(converted(json, seed)));
    }
  }

  private static String converted(String text, int seed) {
    assertThatCode(() -> Converter.convert(text))
        .as("seed %d:%n%s", seed, text)
        .doesNotThrowAnyException();
    String result = Converter.convert(text).text();
    assertThat(comments(result))
        .as("seed %d:%n%s%nbecame%n%s", seed, text, result)
        .containsExactlyInAnyOrderElementsOf(comments(text));
    assertThat(Converter.convert(result).text()).as("seed %d", seed).isEqualTo(result);
    return result;
  }

  private static List<String> comments(String text) {
    return COMMENT.matcher(text).results().map(MatchResult::group).map(String::strip).toList();
  }

  private static void damage(JsonNode spec, Random random) {
    List<ObjectNode> objects = new ArrayList<>();
    collect(spec, objects);
    ObjectNode object = objects.get(random.nextInt(objects.size()));
    String name = List.copyOf(object.properties()).get(random.nextInt(object.size())).getKey();
    if (random.nextBoolean()) {
      object.remove(name);
    } else {
      object.set(name, MISFITS.get(random.nextInt(MISFITS.size())).deepCopy());
    }
  }

  private static void collect(JsonNode value, List<ObjectNode> objects) {
    if (value instanceof ObjectNode object && !object.isEmpty()) {
      objects.add(object);
    }
    value.forEach(child -> collect(child, objects));
  }
}
