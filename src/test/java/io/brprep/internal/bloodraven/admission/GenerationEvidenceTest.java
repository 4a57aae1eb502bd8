package io.brprep.internal.bloodraven.admission;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Sample;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenerationEvidenceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          v1alpha1 | {image: a, misspelt: 1}                              | 0 | 0 | V1_6
          v1alpha1 | {sites: [{serverID: 1, lbIP: a}]}                    | 1 | 1 | V1_6
          v1alpha1 | {sites: [{serverID: 1, lbIP: a, role: dr-only}]}     | 2 | 1 | V1_6
          v1alpha1 | {sites: [{role: ReadOnly}, {role: nonsense}]}        | 0 | 1 | V1_8
          v1alpha1 | {dns: {ttl: 1}, cloneTimeout: 1h, updateStrategy: {}} | 1 | 2 | V1_8
          v1alpha1 | {cloneTimeout: 60, updateStrategy: Recreate}         | 2 | 0 | V1_6
          v1alpha1 | {sites: [{storage: {size: 5000}}], mysqlConf: {ttl: a}} | 0 | 0 | V1_6
          v1beta1  | {dns: {ttl: 1}}                                      | 0 | 0 | V1_8
          """)
  void theWeightDecides(String version, String spec, int old, int renewed, Generation expected) {
    var evidence =
        GenerationEvidence.in(
            Sample.yaml("{apiVersion: shipstream.io/%s, spec: %s}".formatted(version, spec)));

    assertThat(evidence).isEqualTo(new GenerationEvidence(version.equals("v1beta1"), old, renewed));
    assertThat(evidence.generation()).isEqualTo(expected);
  }
}
