package io.brprep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrprepTest {
  private static final Instant NOW = Instant.parse("2026-12-01T00:00:00Z");
  private static final Sample GOOD = Sample.good(Generation.V1_8);
  private static final String STORED = GOOD.runningOn("pdx").toString();
  private static final String STUCK =
      GOOD.runningOn("pdx").with("status.sites.0.replication", "Broken").toString();
  private static final Sample RECREATED =
      GOOD.with("spec.image", "mysql:9.7.2").with("spec.updateStrategy.type", "Recreate");
  private static final String NODES =
      """
      apiVersion: v1
      kind: NodeList
      items:
      - metadata: {name: east, labels: {ledger.example.com/site: iad}}
      - metadata: {name: west, labels: {ledger.example.com/site: pdx}}
      """;

  @Test
  void aSkippedCheckPassesNoThresholdThatDependsOnIt() {
    String group = Sample.good(Generation.V1_8).toString();
    Instant now = Instant.parse("2027-01-15T12:00:00Z");

    assertThat(Brprep.of(group).review(now).passes("defect")).isTrue();
    assertThat(
            Brprep.of(group).against(ClusterSnapshot.ofGroups(group)).review(now).passes("defect"))
        .isFalse();
  }

  @Test
  void theExampleInTheDocsCompilesAndRuns(@TempDir Path folder) throws Exception {
    Matcher example =
        Pattern.compile("(?s)```java\n(.*?)```")
            .matcher(Files.readString(Path.of("docs/library.md")));
    assertThat(example.find()).isTrue();
    Path source = Files.writeString(folder.resolve("Deploy.java"), example.group(1));
    String classPath = System.getProperty("java.class.path");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
        .isZero();

    try (var loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      Method admit =
          loader.loadClass("Deploy").getMethod("admit", String.class, String.class, String.class);
      String bumped = GOOD.with("spec.image", "mysql:9.7.2").toString();
      String broken = GOOD.with("spec.sites.0.taintNodeSelector", "{rack: a}").toString();

      assertThat(admit.invoke(null, bumped, STORED, NODES)).isEqualTo("the primary moves to iad");
      assertThat(admit.invoke(null, GOOD.toString(), STORED, NODES))
          .isEqualTo("the primary keeps running");
      assertThat(admit.invoke(null, RECREATED.toString(), STORED, NODES))
          .isEqualTo("the primary restarts");
      assertThat(admit.invoke(null, bumped, STUCK, NODES))
          .isEqualTo("the change waits for no-promotable-standby");
      assertThatThrownBy(() -> admit.invoke(null, broken, STORED, NODES))
          .isInstanceOf(InvocationTargetException.class)
          .cause()
          .hasMessageContaining("taintNodeSelector of site iad");
    }
  }

  private static Review.Verdict verdict(Sample manifest) {
    return Brprep.of(manifest.toString())
        .against(ClusterSnapshot.ofGroups(STORED))
        .review(NOW)
        .groups()
        .get(0);
  }

  @Test
  void aVerdictHasTheStepsAndBothActiveSites() {
    Review.Verdict verdict = verdict(GOOD.with("spec.image", "mysql:9.7.2"));

    assertThat(verdict.steps())
        .containsExactly(
            new Step(Step.Action.RESTART, "iad"),
            new Step(Step.Action.RESTART, "reader"),
            new Step(Step.Action.PROMOTE, "iad"),
            new Step(Step.Action.RESTART, "pdx"));
    assertThat(verdict.activeSite()).contains("pdx");
    assertThat(verdict.isActiveSiteAssumed()).isFalse();
    assertThat(verdict.activeSiteAfter()).contains("iad");
    assertThat(verdict.changeClassLevel()).contains(ChangeClass.DRAINING);
  }

  @Test
  void theActiveSiteAfterwardsIsGivenOnlyIfItIsKnown() {
    Review.Verdict unknownStrategy = verdict(RECREATED.with("spec.updateStrategy.type", "Canary"));

    assertThat(verdict(GOOD).activeSiteAfter()).contains("pdx");
    assertThat(verdict(RECREATED).activeSiteAfter()).isEmpty();
    assertThat(unknownStrategy.activeSiteAfter()).isEmpty();
    assertThat(unknownStrategy.isPlanInDoubt()).isTrue();
  }

  @Test
  void theEnumsMatchTheInternalOnesInNameAndOrder() {
    assertThat(Arrays.toString(Severity.values()))
        .isEqualTo(Arrays.toString(io.brprep.internal.core.Severity.values()));
    assertThat(Arrays.toString(ChangeClass.values()))
        .isEqualTo(Arrays.toString(io.brprep.internal.bloodraven.change.ChangeClass.values()));
    assertThat(Arrays.toString(Validity.values()))
        .isEqualTo(Arrays.toString(GroupResult.Validity.values()));

    Review.Verdict refused = verdict(GOOD.with("spec.typo", "1"));
    assertThat(refused.validityLevel()).isEqualTo(Validity.ERRONEOUS);
    assertThat(refused.findings().get(0).severityLevel()).isEqualTo(Severity.REJECT);
  }

  @Test
  void aDefectIsUnsoundUntilItIsOverridden() {
    Brprep review = Brprep.of(GOOD.with("spec.mysqlConf", "{sync_binlog: '0'}").toString());

    assertThat(review.review(NOW).isSound()).isFalse();
    assertThat(review.review(NOW).groups().get(0).findings())
        .extracting(Review.Problem::id)
        .containsExactly("mysqlconf-not-durable");
    assertThat(review.ignoring("mysqlconf-not-durable").review(NOW).isSound()).isTrue();
    assertThatThrownBy(() -> review.ignoring("no-such-id"))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{", "apiVersion: v1\nkind: ConfigMap\n"})
  void whatWasNotReadIsUnsound(String text) {
    Review review = Brprep.of(text).review(NOW);

    assertThat(review.isSound()).isFalse();
    assertThat(review.errors()).hasSize(1);
  }

  @Test
  void aKindThatTheSnapshotLacksIsUnchecked() {
    Review.Verdict verdict =
        Brprep.of(GOOD.toString())
            .against(ClusterSnapshot.ofGroups(STORED))
            .review(NOW)
            .groups()
            .get(0);

    assertThat(verdict.findings()).isEmpty();
    assertThat(verdict.unchecked()).contains("selector-matches-no-node", "secret-missing");
  }

  @Test
  void itsJsonIsThatOfTheCommand(@TempDir Path folder) {
    Command command = Command.in(folder);
    Review review = Brprep.of(GOOD.toString()).targetImage("9.7.2").review(NOW);

    assertThat(review.groups().get(0).changeClass()).contains("draining");
    assertThat(review.toJson())
        .isEqualTo(
            command
                .run(command.save("manifests", GOOD), "--target-image", "9.7.2", "-o", "json")
                .out());
  }
}
