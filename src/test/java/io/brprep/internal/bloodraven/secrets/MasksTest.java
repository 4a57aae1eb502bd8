package io.brprep.internal.bloodraven.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.document.Cursor;
import io.brprep.testing.Sample;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MasksTest {
  /** The digits are the secret. The text in the second column must stay. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          extraContainers: [{args: [--password, a73519, --verbose]}]        | --verbose
          extraContainers: [{args: [--token, a73519, --user, ledger]}]      | ledger
          extraContainers: [{args: [--no-password, --verbose]}]             | --verbose
          extraContainers: [{args: [-pa73519, -port=9104]}]                 | -port=9104
          extraContainers: [{command: [sh, -c, "mysql -uroot -pa73519"]}]   | -c
          extraContainers: [{command: [sh, -c, "push --token a73519", up]}] | up
          extraContainers: [{args: ["--url=mysql://app:a73519@db", -v]}]    | -v
          podAnnotations: {example.com/db: "mysql://app:a73519@db"}         | example.com/db
          """)
  void aSecretOnACommandLineOrInAUrlIsMasked(String spec, String kept) {
    assertThat(Masks.masked(Cursor.at(Sample.yaml("{spec: {" + spec + "}}"))).toString())
        .doesNotContain("73519")
        .contains('"' + kept + '"');
  }
}
