package io.brprep.internal.assess.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brprep.internal.document.SyntaxException;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvidenceFileTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "2027-01-05T09:00:00Z",
        "'2027-01-05T09:00:00.000Z'",
        "2027-01-05t09:00z",
        "2027-1-5 9:00:00 UTC",
        "2027-01-05 10:00 +01:00",
        "2027-01-05T14:30:00+0530",
        "2027-01-05 04:00:00 -5",
        "2027-01-04 23:30 GMT-9:30"
      })
  void readsTimesAsPeopleTypeThem(String time) {
    Evidence evidence = EvidenceFile.parse("rollback:\r\n  testedAt: " + time + " # done\r\n");

    assertThat(evidence.rollback().flatMap(Evidence.Exercise::at))
        .contains(Instant.parse("2027-01-05T09:00:00Z"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rollback: {testedAt: 2027-01-05 09:00}     | has no time zone
          rollback: {testedAt: 2027-01-05}           | has no time of day and no time zone
          rollback: {testedAt: 2027-01-05 09:00 CET} | is not a time with a numeric zone
          rollback: {testedAt: 2027-02-30T09:00Z}    | is a time that does not exist
          rollback: {testedAt: 2027-01-05T09:00+25}  | is a time that does not exist
          rolback: {}                                | rolback is an unknown key; did you mean rollback?
          rollback: {who: me}                        | rollback.who is an unknown key; the keys are testedAt, reference
          rollback: done                             | rollback must be a map
          [rollback]                                 | evidence must be a map
          communication: {to: no}                    | communication.to must be text
          communication: {to: [{team: a}]}           | communication.to[0] must be text
          etcdSnapshot: {offCluster: "true"}         | must be true or false
          etcdSnapshot: {notApplicable: true}        | must give the reason in words
          etcdSnapshot: {notApplicable: 0}           | must give the reason in words
          """)
  void whatCannotBeUnderstoodIsNamedWithItsLine(String text, String message) {
    assertThatThrownBy(() -> EvidenceFile.parse("# evidence\n" + text))
        .isInstanceOf(SyntaxException.class)
        .hasMessageContainingAll("line 2", message);
  }

  @Test
  void aSecondDocumentIsAnError() {
    assertThatThrownBy(() -> EvidenceFile.parse("change: a\n---\nchange: b\n"))
        .hasMessageContaining("evidence is one document");
  }

  @Test
  void theTemplateAttestsNothing() {
    assertThat(EvidenceFile.parse(EvidenceFile.template("sha256:ab12")))
        .isEqualTo(
            new Evidence(
                Optional.of("sha256:ab12"),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty()));
  }
}
