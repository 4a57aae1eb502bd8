package io.brprep.internal.assess.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Resources;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Severity;
import io.brprep.testing.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Does what each remedy says, and expects its finding to go and nothing worse to come. */
class RemediesTest {
  /** A row of remedies.txt. */
  record Case(Rule rule, String broken, String words, String mend) {}

  static List<Case> cases() {
    return Resources.text(RemediesTest.class, "remedies.txt")
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .map(Splitter.on(" | ")::splitToList)
        .map(
            row ->
                new Case(Rule.withId(row.get(0)).orElseThrow(), row.get(1), row.get(2), row.get(3)))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void followingTheRemedyClearsTheFinding(Case row) {
    List<Scenario> broken = Scenario.each(row.broken()).toList();
    List<Scenario> mended = Scenario.each(row.broken() + "; " + row.mend()).toList();

    for (int i = 0; i < broken.size(); i++) {
      List<Finding> before = findings(broken.get(i));
      List<Rule> known = before.stream().map(Finding::rule).toList();
      assertThat(before)
          .as("%s", broken.get(i))
          .filteredOn(finding -> finding.rule() == row.rule())
          .isNotEmpty()
          .allSatisfy(finding -> assertThat(finding.remedy()).contains(row.words()));
      assertThat(findings(mended.get(i)))
          .as("%s", mended.get(i))
          .noneMatch(finding -> finding.rule() == row.rule())
          .noneMatch(
              each -> each.severity().isAtLeast(Severity.DEFECT) && !known.contains(each.rule()));
    }
  }

  /** The others speak of a cluster or of a stored group, which no edit of the file mends. */
  @Test
  void everyFindingOfAFileAloneHasARow() {
    List<String> ofAFileAlone =
        ChecksTest.offline().stream()
            .filter(
                row ->
                    row.mentions(row.rule())
                        && !row.script().matches(".*(=>|--|\\bon |status|deletionTimestamp).*"))
            .map(ChecksTest.Case::rule)
            .toList();

    assertThat(cases()).extracting(row -> row.rule().id()).containsAll(ofAFileAlone);
  }

  private static List<Finding> findings(Scenario scenario) {
    return scenario.offline().findings().stream().map(PlacedFinding::finding).toList();
  }
}
