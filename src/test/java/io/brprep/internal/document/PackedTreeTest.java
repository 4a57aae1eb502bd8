package io.brprep.internal.document;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.testing.Sample;
import org.junit.jupiter.api.Test;

class PackedTreeTest {
  @Test
  void aTreeComesBackWithEveryTypeAsItWas() {
    JsonNode tree =
        Sample.yaml(
            "{a: [1, 3.0, 0.5, 1e30, 99999999999999999999, 0o17], b: ~, c: yes, d: '1', é:"
                + " \"\\U0001F600\\0\", e: {}}");

    assertThat(new PackedTree(tree).unpack()).isEqualTo(tree);
  }
}
