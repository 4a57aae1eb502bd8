package io.brprep.internal.kubernetes.values;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          # text,          label, subdomain, qualified, value
          ledger-2,        true,  true,      true,      true
          db.example.com,  false, true,      true,      true
          Ledger_DB,       false, false,     true,      true
          a..b,            false, false,     true,      true
          example.com/Key, false, false,     true,      false
          Example.com/key, false, false,     false,     false
          a/b/c,           false, false,     false,     false
          /key,            false, false,     false,     false
          ledger-,         false, false,     false,     false
          é,               false, false,     false,     false
          '',              false, false,     false,     true
          """)
  void tellsTheFourSyntaxesApart(
      String text, boolean label, boolean subdomain, boolean qualified, boolean value) {
    assertThat(Names.isDnsLabel(text)).isEqualTo(label);
    assertThat(Names.isSubdomain(text)).isEqualTo(subdomain);
    assertThat(Names.isQualifiedName(text)).isEqualTo(qualified);
    assertThat(Names.isLabelValue(text)).isEqualTo(value);
  }

  @Test
  void boundsTheLength() {
    assertThat("a".repeat(63)).matches(Names::isDnsLabel).matches(Names::isLabelValue);
    assertThat("a".repeat(64)).doesNotMatch(Names::isDnsLabel).doesNotMatch(Names::isLabelValue);
    assertThat("a".repeat(253)).matches(Names::isSubdomain);
    assertThat("a".repeat(254)).doesNotMatch(Names::isSubdomain);
    assertThat("a".repeat(253) + "/" + "b".repeat(63)).matches(Names::isQualifiedName);
  }
}
