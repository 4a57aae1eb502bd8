package io.brprep.internal.bloodraven.eviction;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.internal.bloodraven.rollout.PlanWords;
import io.brprep.testing.Scenario;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvictionsTest {
  private static final String TAINT =
      "<shipstream.io/db-readonly-ledger,ledger-db.db-readonly.bloodraven.shipstream.io/ledger>";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {key: TAINT, operator: Exists}                           | stays
          {key: TAINT, value: "true", effect: NoExecute}           | stays
          {operator: Exists}                                       | stays
          {operator: Exists, effect: NoSchedule}                   | evicted
          {key: TAINT, value: "false"}                             | evicted
          {key: shipstream.io/db-readonly-other, operator: Exists} | evicted
          {key: TAINT, operator: Exists, effect: NoExecute, tolerationSeconds: 30} | evicted
          {operator: Exists}, {key: TAINT, operator: Exists, tolerationSeconds: 30} | stays
          {key: TAINT, operator: Exists, tolerationSeconds: 30}, {operator: Exists} | evicted
          """)
  void aPodStaysOnlyIfItToleratesTheTaintForEver(String tolerations, String fate) {
    Scenario.expect(
        "Pod/web spec.tolerations=[" + tolerations.replace("TAINT", TAINT) + "]",
        run ->
            upgrade(run).plan().flatMap(Plan::evictions).orElseThrow().pods().isEmpty()
                ? "stays"
                : "evicted",
        fate);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          on iad                                                    | [iad-1] [shop/web] [shop/web]
          on pdx                                                    | [pdx-1] [] []
          Node/iad-0 like iad-1; Node/iad-0 spec.unschedulable=true | [iad-0, iad-1] [shop/web] [shop/web]
          Pod/api like web; Pod/api metadata.namespace=bank         | [iad-1] [bank/api, shop/web] [shop/web]
          Pod/web status.phase=Succeeded                            | [iad-1] [] []
          Pod/web status.phase=Failed                               | [iad-1] [] []
          Pod/web metadata.deletionTimestamp='2027-01-15T11:59:00Z' | [iad-1] [] []
          Pod/web -spec.nodeName                                    | [iad-1] [] []
          Pod/web metadata.ownerReferences=[{kind: DaemonSet, controller: true}]      | [iad-1] [shop/web] [shop/web]
          PodDisruptionBudget/web metadata.namespace=bank           | [iad-1] [shop/web] []
          PodDisruptionBudget/web spec.selector={}                  | [iad-1] [shop/web] [shop/web]
          PodDisruptionBudget/web -spec.selector                    | [iad-1] [shop/web] []
          PodDisruptionBudget/web spec.selector.matchExpressions=[{key: app, operator: NotIn, values: [web]}] | [iad-1] [shop/web] []
          hide PodDisruptionBudget                                  | [iad-1] [shop/web] [] ?disruption-budgets
          hide Pod                                                  | ?site-unschedulable ?evicts-another-group ?eviction-strands-pod ?eviction-loses-pod ?rollout-pending ?dormant-edit-pending ?evictions
          on iad; -status.sites.1                                   | none
          """)
  void theNodesPodsAndBudgetsThatAPromotionHits(String script, String expected) {
    Scenario.expect(
        script,
        run -> {
          GroupResult report = upgrade(run);
          return Scenario.line(
              Stream.concat(
                  report.plan().flatMap(Plan::evictions).stream()
                      .flatMap(hit -> Stream.of(hit.nodes(), hit.podNames(), hit.budgetNames()))
                      .map(List::toString),
                  report.skips().stream().map(skip -> "?" + skip.id())));
        },
        expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          spec.image=mysql:9.7.2 | on 2 nodes of iad or that the edit newly selects evicts 2 pods
          spec.sites.2.mysqlConf={max_connections: "9"} | on 1 node that the edit newly selects evicts 1 pod
          """)
  void nodesThatAnEditNewlySelectsAreTaintedToo(String edit, String words) {
    String script =
        "Node/spare like reader-1; Node/spare metadata.labels.pool=spare; Pod/batch like web;"
            + " Pod/batch spec.nodeName=spare; on iad; => spec.sites.1.taintNodeSelector={pool:"
            + " spare};";

    assertThat(Scenario.each(script + edit))
        .allSatisfy(
            run ->
                assertThat(new PlanWords(run.live().plan().orElseThrow()).expectations())
                    .anyMatch(line -> line.contains(words)));
  }

  private static GroupResult upgrade(Scenario run) {
    return run.then("--target-image 9.7.2").live();
  }
}
