package io.brprep.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.assess.result.Leftovers;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.rollout.RequestWords;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import io.brprep.testing.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a report must not leave unsaid, and what it must not offer. */
class CautionsTest {
  private static final Sample GOOD = Sample.good(Generation.V1_8);

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # script | the start of a line | whether there is one
          => spec.sites.1.resources.limits.cpu=7 | expect: if pdx is really the active site | true
          on iad; => spec.sites.1.resources.limits.cpu=7 | expect: if pdx | false
          => spec.sites.2.resources.limits.cpu=7 | expect: if | false
          sites a b c; => spec.sites.2.role=<dr-only,DisasterRecovery> | SKIP plan: the site stops being a candidate | true
          --what-if failover iad | no change | false
          on iad; --what-if failover iad | no change | true
          on iad; --what-if failover pdx | expect: bloodraven_planned_failovers_total | true
          on iad; --what-if failover pdx | expect: bloodraven_failovers_total | false
          on iad; --what-if failover pdx | run: | true
          on iad; status.sites.1.state=<unreachable,Unreachable>; --what-if failover pdx | run: | false
          => metadata.annotations={bloodraven.shipstream.io/credential-hash: a} | no change | true
          spec.mysqlConf.port="1"; --ignore mysqlconf-unrunnable | waived: mysqlconf-unrunnable | true
          spec.image=mysql; --ignore floating-tag | waived: | false
          on iad; spec.image=mysql:9.7; --target-image 9.7.2 | expect: rollback: .* moves | true
          on iad; spec.image=mysql:9.7.1; --target-image 9.7.2 | expect: rollback: .* moves | false
          1.6: sites a b; => sites a b c | expect: rollback: .* destructive | true
          1.8: sites a b; => sites a b c | expect: rollback: .* destructive | false
          """)
  void aLineIsThereOnlyWhenItHolds(String script, String start, String expected) {
    Scenario.expect(
        script,
        run -> {
          var report =
              new Report(
                  Optional.empty(),
                  List.of(run.offline()),
                  List.of(),
                  List.of(),
                  List.of(),
                  Leftovers.NONE,
                  false);
          return String.valueOf(
              OutputFormat.TEXT
                  .renderer()
                  .toText(report)
                  .lines()
                  .anyMatch(line -> line.matches(start + ".*")));
        },
        expected);
  }

  @Test
  void newOnlyExcusesNoDefectAtTheGate() {
    Command brprep = Command.in(folder);
    String file = brprep.save("group.json", GOOD.with("spec.mysqlConf.port", "'1'"));

    assertThat(brprep.run(file, "--target-image", "9.7.2", "--new-only").out())
        .contains("waived: mysqlconf-unrunnable (by --new-only)");
    assertThat(brprep.run(file, "--target-image", "9.7.2", "--new-only", "--gate").out())
        .contains("preflight: failed")
        .doesNotContain("waived: ");
  }

  @Test
  void noNamespaceBeginsALineOfTheTableWithACommandForARunner() {
    Command brprep = Command.in(folder).withInput(GOOD.with("metadata.namespace", "'::error::x'"));

    assertThat(brprep.run("-", "-o", "table").lines().get(1)).startsWith("\\x3a\\x3aerror");
  }

  @Test
  void onlyATerminalGoesWithoutBlankColumns() {
    Command brprep = Command.in(folder).withInput(GOOD);

    assertThat(brprep.onTerminal("-", "-o", "table").out())
        .contains("ACTIVE")
        .doesNotContain("BLOCKED", "<none>");
    assertThat(brprep.run("-", "-o", "table").out()).contains("BLOCKED");
  }

  @Test
  void noNamePassesForAFlag() {
    assertThat(
            RequestWords.failoverCommand(
                new ObjectId("-A", "--all"), Optional.of(new ClusterOrigin("--as=x", "")), "pdx"))
        .startsWith("kubectl --context=--as=x -n=-A annotate mysqlfailovergroup -- --all ");
  }
}
