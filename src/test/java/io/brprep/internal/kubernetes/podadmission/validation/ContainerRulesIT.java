package io.brprep.internal.kubernetes.podadmission.validation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Resources;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Documents;
import io.brprep.testing.TestCluster;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Asks the real server about each container in containers.txt, in each place that a pod has. */
class ContainerRulesIT {
  private static final String NAMESPACE = "/api/v1/namespaces/container-rules";
  private static final TestCluster SERVER = TestCluster.shared();

  @BeforeAll
  static void createTheNamespace() {
    SERVER.create("/api/v1/namespaces", Map.of("metadata", Map.of("name", "container-rules")));
  }

  @ParameterizedTest
  @CsvSource({"containers, {}", "initContainers, {}", "initContainers, {restartPolicy: Always}"})
  void aContainerIsRefusedExactlyWhenTheServerRefusesIt(String list, String ofItsKind) {
    int minorVersion = SERVER.get("/version").body().path("minor").asInt();
    var around =
        new ContainerRules.Pod(
            volume -> Fact.known(volume.equals("data")), 30, () -> Fact.known(minorVersion));
    List<String> cases =
        Resources.text(ContainerRulesIT.class, "containers.txt")
            .lines()
            .filter(line -> line.startsWith("{"))
            .toList();
    assertThat(cases).isNotEmpty();

    var softly = new SoftAssertions();
    for (String fields : cases) {
      ObjectNode pod =
          yaml(
              """
              metadata: {name: db}
              spec:
                containers: [{name: main, image: db, ports: [{name: db, containerPort: 1, hostPort: 1}]}]
                volumes: [{name: data}]
              """);
      pod.withArray("/spec/" + list)
          .add(
              yaml("{name: extra, image: app}")
                  .<ObjectNode>setAll(yaml(ofItsKind))
                  .<ObjectNode>setAll(yaml(fields)));
      Cursor spec = Cursor.at(pod).field("spec");
      var faults = new Faults();
      ContainerRules.check(
          spec.field("initContainers").items(), spec.field("containers").items(), around, faults);

      TestCluster.Response answer =
          SERVER.call(
              "POST",
              NAMESPACE + "/pods?dryRun=All&fieldValidation=Strict",
              pod,
              "application/json");
      softly.assertThat(faults.unjudged()).as(fields).isEmpty();
      softly
          .assertThat(faults.refused().isEmpty())
          .as(
              "%s: the server says %s, and brprep %s",
              fields, answer.body().path("message"), faults.refused())
          .isEqualTo(answer.status() == 201);
    }
    softly.assertAll();
  }

  private static ObjectNode yaml(String text) {
    return (ObjectNode) Documents.parse(text).get(0).root();
  }
}
