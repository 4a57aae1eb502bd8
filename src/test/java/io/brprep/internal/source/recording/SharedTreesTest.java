package io.brprep.internal.source.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedTreesTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "null",
        "[1, 1.5, true, null, \"1\", {}, []]",
        "{\"a\": null, \"b\": [{\"a\": 1}, {\"a\": 2}]}"
      })
  void itReadsWhatJacksonReads(String text) throws IOException {
    assertThat(read(text)).isEqualTo(JSON.readTree(text));
  }

  @Test
  void equalPartsAreHeldOnce() throws IOException {
    JsonNode pods =
        read("[{\"name\": 1, \"spec\": {\"a\": [1]}}, {\"name\": 2, \"spec\": {\"a\": [1]}}]");

    assertThat(pods.at("/0/spec")).isSameAs(pods.at("/1/spec"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"a\": [1", "{\"a\":", "{", "{} {}"})
  void aValueThatIsCutShortOrFollowedIsRefused(String text) {
    assertThatThrownBy(() -> read(text)).isInstanceOf(JacksonException.class);
  }

  private static JsonNode read(String text) throws IOException {
    return SharedTrees.read(JSON.createParser(text));
  }
}
