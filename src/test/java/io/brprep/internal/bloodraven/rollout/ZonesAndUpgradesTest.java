package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Objection;
import io.brprep.internal.core.Severity;
import io.brprep.testing.Scenario;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZonesAndUpgradesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # script | steps, active site afterwards, class, defects, and whether a standby is left
          sites a b; on a; --what-if lose-zone a | ^b, b, draining, drain-forces-failover, alone
          sites a b; on a; --what-if lose-zone b | none, a, draining, none, alone
          sites a b c; on a; --what-if lose-zone b | none, a, draining, none, covered
          sites a b c; on a; --what-if lose-zone a | none, unknown, draining, drain-forces-failover, covered
          sites a b r; spec.sites.1.zone=a; on a; --what-if lose-zone a | none, unknown, draining, drain-stops-writes, covered
          sites a b; spec.sites.1.zone=a; on a; --what-if lose-zone a | none, unknown, destructive, drain-stops-writes, covered
          """)
  void aLostZoneRestartsNothing(String script, String expected) {
    Scenario.expect(
        script,
        run -> {
          GroupResult result = run.offline();
          Plan plan = result.plan().orElseThrow();
          return String.join(
              ", ",
              steps(result),
              plan.activeSiteAfter().orElse("unknown"),
              result.changeClass().orElseThrow().id(),
              Scenario.line(defects(result).filter(id -> id.startsWith("drain-"))),
              plan.effects().contains(Effect.Plain.NO_STANDBY_LEFT) ? "alone" : "covered");
        },
        expected);
  }

  @ParameterizedTest
  @CsvSource({"sites a b, b, 1", "sites a b, a, 0", "sites a b r, r, 0", "sites a b; on a, b, 0"})
  void aLostCandidateThatIsOnlyAssumedToBeAStandbyIsASkip(String group, String zone, String skips) {
    Scenario.expect(
        group + "; --what-if lose-zone " + zone,
        run -> String.valueOf(run.offline().skips().size()),
        skips);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # edit | target and running release | outcome
          1.8: on iad | 1.8.2 1.8.1 | pdx reader ^pdx iad
          1.8: on iad | 1.8.2 1.8.2 | no change
          1.8: spec.sidecar.image=sidecar:1 | 1.8.2 1.8.1 | no change
          1.8: spec.sidecar.image=sidecar:1 | 1.8.0 1.7.0 | pdx reader ^pdx iad
          1.8: spec.sidecar.image=sidecar:1 | 1.9.0 1.8.2 | SKIP plan
          1.8: spec.sidecar.image=sidecar:1; spec.updateStrategy.type=Recreate | 1.8.2 1.8.1 | SKIP plan
          1.8: on iad | 1.6.0 1.8.2 | no-upgrade-path
          1.6: on iad | 1.8.2 1.6.0 | no-upgrade-path
          """)
  void anotherOperatorRollsTheGroupsWhosePodsItChanges(
      String edit, String releases, String expected) {
    Scenario.expect(
        edit + "; on iad; --what-if operator " + releases,
        run -> {
          GroupResult result = run.offline();
          if (result.isUnchanged()) {
            return "no change";
          }
          return result.plan().isPresent()
              ? steps(result)
              : Scenario.line(
                  Stream.concat(
                      defects(result), result.skips().stream().map(skip -> "SKIP " + skip.id())));
        },
        expected);
  }

  @ParameterizedTest
  @CsvSource({"drain iad-1 iad, iad", "lose-zone us-east-1a, none"})
  void nobodyTakesOverWhileTheOperatorIsDown(String operation, String steps) {
    Scenario.expect(
        "on iad; running; -Lease/bloodraven.shipstream.io; -Pod/operator; --what-if " + operation,
        run -> {
          GroupResult result = run.live();
          return steps(result)
              + ", "
              + Scenario.line(defects(result).filter(id -> id.startsWith("drain-")));
        },
        steps + ", drain-stops-writes");
  }

  private static String steps(GroupResult result) {
    return Scenario.line(
        result.plan().orElseThrow().steps().stream()
            .map(step -> (step.isPromotion() ? "^" : "") + step.site()));
  }

  private static Stream<String> defects(GroupResult result) {
    return Objection.findings(result, Severity.DEFECT).stream().map(Objection::id);
  }
}
