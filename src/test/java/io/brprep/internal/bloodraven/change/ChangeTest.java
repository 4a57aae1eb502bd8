package io.brprep.internal.bloodraven.change;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.rollout.Rollback;
import io.brprep.internal.bloodraven.rollout.RollbackWords;
import io.brprep.testing.Sample;
import io.brprep.testing.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          => spec.failoverCooldown=10m                 | spec.failoverCooldown(<5m,5m0s> -> 10m)
          => spec.mysqlConf.port="3306"                | spec.mysqlConf.port(unset -> 3306)
          => spec.podLabels={a: x, b: z}               | spec.podLabels
          sites a b c; => sites a c                    | spec.sites[1]
          sites a b; => sites b a; spec.sites.0.zone=z | spec.sites[0].zone(b -> z) spec.sites
          => spec.license=a.b.c                        | spec.license
          => spec.mysqlConf.report_password=hush       | spec.mysqlConf.report_password
          => spec.token=hush                           | spec.token
          """)
  void fieldsShowTheirValuesUnlessThoseMayBeSecret(String script, String expected) {
    Scenario.expect(
        script,
        run ->
            Scenario.line(
                change(run).fields().stream()
                    .map(
                        field ->
                            field.path()
                                + field.values().map(values -> "(" + values + ")").orElse(""))),
        expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          => spec.image=mysql:9.7.2                                   | every site restarts
          => -spec.sites.2.resources                                  | reader restarts
          spec.sites.0.mysqlConf.port="1"; => spec.mysqlConf.port="2" | pdx, reader restart
          sites a b c e f g h; spec.sites.0.mysqlConf.port="1"; => spec.mysqlConf.port="2" | every site but a restarts
          => spec.tier=gold                                           | brprep does not know this field, so it ranks worst
          """)
  void theReasonSaysWhoRestarts(String script, String ending) {
    assertThat(Scenario.each(script))
        .allSatisfy(
            run -> assertThat(change(run).fields().get(0).cost().reason()).endsWith(ending));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --target-image 9.7.2                            | set spec.image back to mysql:9.7, which is a rollout like this one; but the tag of mysql:9.7 moves, .*
          => spec.failoverCooldown=10m                    | apply the previous spec
          spec.dragonfly.enabled=true; => -spec.dragonfly | apply the previous spec
          1.8: => spec.sites.0.storage.size=1Ti           | .*storage.size must stay once applied; only a restore leads back.*
          1.8: => spec.sites.0.storage.size=1Ti; spec.failureThreshold=4 | apply the previous spec, but leave spec.sites[0].storage.size as applied
          1.8: sites a b; => sites a b c                  | spec.sites.2. must stay once applied; only a restore .*
          --target-image 26.7.0                           | once a site has started .* only a restore leads back.*
          spec.image=mysql:9.6.0; --target-image 9.6.1    | once a site has started .* only a restore leads back.*
          --target-image 8.4.6                            | set spec.image back .* needs a reclone or a restore
          --target-image sha256:ab12                      | the tags do not tell .* if not, only a restore leads back.*
          => -spec.sites.2                                | reverting spec.sites.2. brings no data back; only a restore .*
          => spec.tier=gold                               | whether reverting spec.tier undoes the edit is not known; .*
          """)
  void everyChangeSaysTheWayBack(String script, String expected) {
    assertThat(Scenario.each(script))
        .allSatisfy(
            run ->
                assertThat(RollbackWords.of(Rollback.of(run.rollout())))
                    .satisfiesAnyOf(
                        text -> assertThat(text).isEqualTo(expected),
                        text -> assertThat(text).matches(expected)));
  }

  @Test
  void thereIsNoWayBetweenTheGenerations() {
    var report =
        new Scenario(Generation.V1_6)
            .then("=>")
            .then(file -> Sample.good(Generation.V1_8))
            .offline();

    assertThat(report.changeClass()).contains(ChangeClass.DESTRUCTIVE);
    assertThat(report.plan()).isEmpty();
    assertThat(Scenario.findings(report)).contains("?plan");
  }

  private static Change change(Scenario run) {
    return run.offline().change().orElseThrow();
  }
}
