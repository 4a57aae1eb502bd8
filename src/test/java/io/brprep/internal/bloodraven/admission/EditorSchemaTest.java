package io.brprep.internal.bloodraven.admission;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Definitions;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Gives the output of --schema to a JSON Schema validator, as an editor would. */
class EditorSchemaTest {
  private static final SchemaRegistry VALIDATOR =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);

  @ParameterizedTest
  @EnumSource(Generation.class)
  void passesValidGroupsAndMarksSlips(Generation generation) {
    JsonNode printed =
        Command.in(Path.of("")).run("--schema", "--operator-version", generation.label()).json();
    Schema schema = VALIDATOR.getSchema(printed);
    Sample good = Sample.good(generation);

    assertThat(
            VALIDATOR
                .getSchema(SchemaLocation.of(SpecificationVersion.DRAFT_7.getDialectId()))
                .validate(printed))
        .isEmpty();
    assertThat(schema.validate(Definitions.richGroup(generation))).isEmpty();
    assertThat(schema.validate(good.with("spec.podSecurityContext.fsGroup", "999").tree()))
        .isEmpty();
    assertThat(
            List.of(
                good.with("spec.sites.0.zoen", "a"),
                good.with("metadata.lables", "{}"),
                good.with("spec.sites.0.role", "primary"),
                good.with("spec.sites.0.storage.size", "200GB"),
                good.with("spec.failureThreshold", "0"),
                good.with("spec.mysqlConf", "{max_connections: 800}"),
                good.with("kind", "MysqlGroup"),
                good.without("spec.dns")))
        .allSatisfy(slip -> assertThat(schema.validate(slip.tree())).hasSize(1));
  }
}
