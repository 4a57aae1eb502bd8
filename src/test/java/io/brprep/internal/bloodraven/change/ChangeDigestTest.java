package io.brprep.internal.bloodraven.change;

import static io.brprep.testing.Sample.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.assess.gate.Gates;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.testing.Scenario;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangeDigestTest {
  /** The SHA-256 of {@code [4:shop6:orders5:uid-1{1:a[1;true;null;]1:b2:é}{1:a0.5;}]}. */
  @Test
  void theEncodingIsFixed() {
    assertThat(
            ChangeDigest.of(
                new ObjectId("shop", "orders"),
                Optional.of("uid-1"),
                ChangeDigest.Specs.of(yaml("{b: é, a: [1, true, null]}"), yaml("{a: 0.50}")),
                List.of()))
        .isEqualTo("sha256:2da0151edb7075ac93deab25ef8f999eb4799130c21bfcd9bdf0adf5194cb7e5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          on pdx                                                      | true
          metadata.labels.team=shop                                   | true
          -spec.sites.0.role                                          | true
          -spec.dns.hostname; spec.dns.hostname=ledger.db.example.com | true
          => spec.image=mysql:9.7.2                                   | true
          metadata.name=billing                                       | false
          metadata.namespace=staging                                  | false
          metadata.uid=another                                        | false
          spec.image=mysql:9.7.1                                      | false
          => spec.failureThreshold=5                                  | false
          """)
  void itNamesTheChangeAndTheClusterAndNothingElse(String script, boolean same) {
    for (Generation generation : Generation.values()) {
      assertThat(digest(generation, script).equals(digest(generation, ""))).isEqualTo(same);
    }
  }

  private static String digest(Generation generation, String script) {
    return new Scenario(generation)
        .then(Gates.UPGRADE)
        .then(script)
        .gated(Gates.terms(""))
        .offline()
        .gate()
        .orElseThrow()
        .changeDigest();
  }
}
