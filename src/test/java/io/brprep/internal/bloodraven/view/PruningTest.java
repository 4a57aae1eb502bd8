package io.brprep.internal.bloodraven.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Sample;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class PruningTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Test
  void onlyTheNamedPathsAreLeftOut() throws IOException {
    String pod =
        "{'labels': {'env': 'prod'}, 'containers': [{'env': [{}], 'selector': {}, 'n': null}]}";

    assertThat(read(Pruning.of("containers.env"), pod.replace('\'', '"')))
        .hasToString(pod.replace("'env': [{}], ", "").replace(" ", "").replace('\'', '"'));
  }

  @Test
  void withNothingToLeaveOutTheTreeIsJacksons() throws IOException {
    String group = Sample.good(Generation.V1_8).tree().toString();

    assertThat(read(Pruning.NONE, group)).isEqualTo(JSON.readTree(group));
  }

  @Test
  @Timeout(60)
  void anObjectThatIsCutShortIsAnError() {
    String group = Sample.good(Generation.V1_8).tree().toString();
    var random = new Random(1);
    for (int round = 0; round < 300; round++) {
      String cut = group.substring(0, 1 + random.nextInt(group.length() - 1));

      assertThatIOException().as(cut).isThrownBy(() -> read(Pruning.of("spec.sites.storage"), cut));
    }
  }

  private static JsonNode read(Pruning pruning, String json) throws IOException {
    try (JsonParser parser = JSON.createParser(json)) {
      parser.nextToken();
      return pruning.read(parser);
    }
  }
}
