package io.brprep.internal.source.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brprep.testing.Command;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectCountTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void oneObjectPastALimitIsRefused(boolean groups) {
    var count = new ObjectCount();
    int limit = groups ? ObjectCount.MOST_GROUPS : ObjectCount.MOST_OTHERS;
    IntStream.range(0, limit).forEach(i -> count.add(groups));

    assertThatThrownBy(() -> count.add(groups)).hasMessageContaining("limit of " + limit);
  }

  @Test
  void fewerObjectsAreComparedThanPassedOver() {
    var count = new ObjectCount();
    IntStream.range(0, ObjectCount.MOST_COMPARED).forEach(i -> count.addCompared());

    assertThatThrownBy(count::addCompared).hasMessageContaining("20000 Secrets");
  }

  @Test
  void tooManyInAFolderAreOneError(@TempDir Path folder) {
    Command command = Command.in(folder);
    String half =
        "{\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\"}\n"
            .repeat(ObjectCount.MOST_OTHERS / 2 + 1);
    List.of("a", "b", "c").forEach(name -> command.save("db/" + name + ".json", half));

    Command.Result result = command.run("db");

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err().lines()).singleElement().asString().contains("limit of 200000");
  }
}
