package io.brprep.internal.kubernetes.objects.decode;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.testing.Sample;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                                                              | 0 | 1 | false
          {}                                                              | 5 | 1 | false
          {}                                                              | 6 | 1 | true
          {}                                                              | 0 | 7 | true
          {backoffLimit: 0}                                               | 0 | 1 | true
          {backoffLimit: 0, RULES[IGNORE]}                                | 0 | 9 | false
          {backoffLimit: 0, RULES[{action: Count, CODES In 143}, IGNORE]} | 0 | 1 | true
          {RULES[{action: FailJob, DISRUPTED}]}                           | 0 | 1 | true
          {RULES[{action: FailJob, CODES In 42}]}                         | 0 | 1 | false
          {RULES[{action: FailJob, CODES In 137}, IGNORE]}                | 0 | 1 | true
          {RULES[{action: FailJob, CODES NotIn 42}]}                      | 0 | 1 | true
          {RULES[IGNORE, {action: FailJob, CODES NotIn 42}]}              | 0 | 1 | false
          {backoffLimit: 2147483647, backoffLimitPerIndex: 1}             | 0 | 9 | false
          {backoffLimit: 2147483647, backoffLimitPerIndex: 1}             | 1 | 1 | true
          {backoffLimit: 2147483647, backoffLimitPerIndex: 0}             | 0 | 1 | true
          """)
  void anEvictionFailsAJobThatHasNoRetryLeftForIt(
      String spec, int failed, int evicted, boolean canFail) {
    String yaml =
        "{spec: %s, status: {failed: %d}}"
            .formatted(spec, failed)
            .replaceAll("RULES(\\[.*])", "podFailurePolicy: {rules: $1}")
            .replace("IGNORE", "{action: Ignore, DISRUPTED}")
            .replace("DISRUPTED", "onPodConditions: [{type: DisruptionTarget}]")
            .replaceAll("CODES (\\w+) (\\d+)", "onExitCodes: {operator: $1, values: [$2]}");

    assertThat(Jobs.job(Sample.yaml(yaml)).canFailByEvicting(evicted)).isEqualTo(canFail);
  }
}
