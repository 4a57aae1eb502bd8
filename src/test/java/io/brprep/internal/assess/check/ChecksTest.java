package io.brprep.internal.assess.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Resources;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Severity;
import io.brprep.internal.core.Unchecked;
import io.brprep.testing.Scenario;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ChecksTest {
  /** A row of offline.txt or live.txt. */
  record Case(String rule, String script, String expected) {
    boolean mentions(String word) {
      return Splitter.onPattern("[ <,>]").splitToList(expected).contains(word);
    }
  }

  static List<Case> offline() {
    return table("offline.txt");
  }

  static List<Case> live() {
    return table("live.txt");
  }

  @ParameterizedTest
  @MethodSource
  void offline(Case row) {
    Scenario.expect(row.script(), run -> Scenario.findings(run.offline()), row.expected());
  }

  @ParameterizedTest
  @MethodSource
  void live(Case row) {
    Scenario.expect(row.script(), run -> Scenario.findings(run.live()), row.expected());
  }

  @ParameterizedTest
  @EnumSource
  void theHealthyEstateIsCleanAndWhollyChecked(Generation generation) {
    for (GroupResult report :
        List.of(
            new Scenario(generation).live(),
            new Scenario(generation).then("--target-image 9.7.2").live(),
            new Scenario(generation).then("=>").live(),
            new Scenario(generation).created())) {
      assertThat(report.findings()).isEmpty();
      assertThat(report.unchecked()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void offlineEveryLiveCheckIsListedAndNoneIsASkip(Generation generation) {
    GroupResult report = new Scenario(generation).offline();

    assertThat(report.findings()).isEmpty();
    assertThat(report.skips()).isEmpty();
    assertThat(report.unchecked())
        .extracting(Unchecked::id)
        .contains("group-unhealthy", "standby-lagging")
        .containsAll(
            Checks.ALL.stream()
                .filter(check -> check.offline().isPresent())
                .map(check -> check.rule().id())
                .toList());
  }

  @Test
  void everyRuleButARejectHasOneCheck() {
    assertThat(Checks.ALL)
        .extracting(Checks.Check::rule)
        .isNotEmpty()
        .containsExactlyElementsOf(
            Arrays.stream(Rule.values())
                .filter(rule -> rule.severity() != Severity.REJECT)
                .filter(rule -> rule != Rule.DEFINED_TWICE) // it takes two groups: see GroupSetTest
                .toList());
  }

  @Test
  void everyCheckHasACaseThatFiresOneThatIsQuietAndIfLiveOneThatIsBlind() {
    List<Case> all = Stream.concat(offline().stream(), live().stream()).toList();
    for (Checks.Check check : Checks.ALL) {
      String id = check.rule().id();
      List<Case> own = all.stream().filter(row -> row.rule().equals(id)).toList();

      assertThat(own).as("%s fires", id).anyMatch(row -> row.mentions(id));
      assertThat(own)
          .as("%s is quiet", id)
          .anyMatch(row -> !row.mentions(id) && !row.mentions("?" + id));
      if (check.offline().isPresent()) {
        assertThat(own).as("%s is unchecked", id).anyMatch(row -> row.mentions("?" + id));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          spec.sites.1.taintNodeSelector.rack="7"     | spec.sites[1].taintNodeSelector                      | site pdx
          spec.sites.1.taintNodeSelector={pool: apps} | spec.sites[1].taintNodeSelector                      | iad and pdx both taint iad-1
          -Node/reader-1                              | spec.sites[2].zone                                   | us-east-1b
          -Secret/ledger-app                          | spec.credentials.<appSecret,appSecretName>           | Secret ledger-app
          Secret/ledger-operator -data.username       | spec.credentials.<operatorSecret,operatorSecretName> | for username
          spec.sites.2.name=reports                   | spec.tls.secretName                                  | mysql-ledger-reports.ledger-db.svc
          spec.sites.1.mysqlConf.sync_binlog="0"      | spec.sites[1].mysqlConf.sync_binlog                  | a crash
          on iad; -status.sites.1                     | status                                               | site pdx
          MysqlFailoverGroup/a spec.dns.hostname=ledger.db.example.com; MysqlFailoverGroup/z like a | spec.dns.hostname                                    | by ledger-db/a, ledger-db/z
          """)
  void aFindingNamesTheFieldAsWrittenAndTheObject(String script, String field, String naming) {
    Scenario.expect(
        script,
        run -> {
          List<PlacedFinding> found = run.live().findings();
          assertThat(found)
              .singleElement()
              .extracting(entry -> entry.finding().message())
              .asString()
              .contains(naming);
          return found.get(0).finding().field().toString();
        },
        field);
  }

  private static List<Case> table(String name) {
    List<Case> cases = new ArrayList<>();
    String rule = "";
    for (String line : Resources.text(ChecksTest.class, name).lines().toList()) {
      if (line.startsWith("[")) {
        rule = line.substring(1, line.length() - 1);
      } else if (!line.isBlank() && !line.startsWith("#")) {
        List<String> columns = Splitter.on(" | ").splitToList(line);
        cases.add(new Case(rule, columns.get(0), columns.get(1)));
      }
    }
    return cases;
  }
}
