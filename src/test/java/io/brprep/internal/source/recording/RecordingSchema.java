package io.brprep.internal.source.recording;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Path;

/** The published schema of a recording. */
final class RecordingSchema {
  private RecordingSchema() {}

  static void assertFits(Path recording) throws IOException {
    var json = new JsonMapper();
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
            .getSchema(json.readTree(Path.of("docs/recording.schema.json").toFile()));
    assertThat(schema.validate(json.readTree(recording.toFile()))).isEmpty();
  }
}
