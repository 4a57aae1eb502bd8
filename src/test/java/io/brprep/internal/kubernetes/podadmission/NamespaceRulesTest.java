package io.brprep.internal.kubernetes.podadmission;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.document.Cursor;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a dry run of one pod cannot show: unknown facts, orders, and several pods in a row. */
class NamespaceRulesTest {
  private static final Gap FORBIDDEN = new Gap(Gap.Cause.FORBIDDEN, "anything", "forbidden");
  private static final Fact<SecurityLevel> OPEN = Fact.known(SecurityLevel.PRIVILEGED);
  private static final ServerVersion UNREAD = () -> Fact.unknown(FORBIDDEN);

  @Test
  void eachReplacementIsChargedBeforeTheNext() {
    var grown = new NamespaceRules.Replacement(List.of(requesting("4Gi")), requesting("6Gi"));

    List<Verdict> verdicts =
        under(quota("{hard: {memory: 11Gi}}", "{hard: {memory: 11Gi}, used: {memory: 8Gi}}"))
            .judge(List.of(grown, grown));

    assertThat(verdicts.get(0)).isEqualTo(Verdict.ADMITTED);
    assertThat(reasons(verdicts.get(1)))
        .containsExactly(
            "ResourceQuota share: it needs 6Gi of memory, and other pods use 6Gi of the 11Gi"
                + " allowed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {hard: {memory: 8Gi}}                  | {}
          {hard: {memory: 8Gi}}                  | {hard: {memory: 8Gi}}
          {hard: {memory: 8Gi}}                  | {hard: {memory: 1Gi}, used: {memory: 0}}
          {hard: {memory: 1Gi}}                  | {hard: {memory: 8Gi}, used: {memory: 0}}
          {hard: {memory: 1Gi}, scopes: [Novel]} | {hard: {memory: 1Gi}, used: {memory: 0}}
          """)
  void aQuotaThatIsNotSettledOrNotModelledIsUnknown(String spec, String status) {
    assertUnknown(judge(under(quota(spec, status)), requesting("2Gi")));
  }

  @Test
  void anUnknownScopeDoesNotMatterWhereThePodFitsAnyway() {
    ResourceQuota roomy =
        quota("{hard: {memory: 8Gi}, scopes: [Novel]}", "{hard: {memory: 8Gi}, used: {memory: 0}}");

    assertThat(judge(under(roomy), requesting("2Gi"))).isEqualTo(Verdict.ADMITTED);
  }

  @Test
  void defaultsThatDifferAreUnknownOnlyWhereTheirOrderMatters() {
    var rules =
        new NamespaceRules(
            Fact.known(List.of(defaultLimit("small", "2Gi"), defaultLimit("large", "4Gi"))),
            Fact.known(List.of()),
            OPEN,
            UNREAD);

    assertThat(judge(rules, requesting("1Gi"))).isEqualTo(Verdict.ADMITTED);
    assertUnknown(judge(rules, requesting("3Gi")));
    assertThat(reasons(judge(rules, requesting("5Gi"))))
        .containsExactly(
            "LimitRange small: the memory of container app has a request above the default limit of"
                + " 2Gi");
  }

  @Test
  void eachRuleThatWasNotReadIsUnknown() {
    Stream.of(
            new NamespaceRules(Fact.unknown(FORBIDDEN), Fact.known(List.of()), OPEN, UNREAD),
            new NamespaceRules(Fact.known(List.of()), Fact.unknown(FORBIDDEN), OPEN, UNREAD),
            new NamespaceRules(
                Fact.known(List.of()), Fact.known(List.of()), Fact.unknown(FORBIDDEN), UNREAD))
        .forEach(
            rules -> {
              assertThat(rules.admitEverything()).isFalse();
              assertThat(judge(rules, requesting("1Gi"))).isEqualTo(Verdict.inDoubt(FORBIDDEN));
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          baseline | latest | {spec: {hostUsers: false}}
          baseline | latest | {spec: {resources: {limits: {cpu: 1}}}}
          baseline | latest | {spec: {securityContext: {sysctls: [{name: net.ipv4.tcp_rmem}]}}}
          baseline | v2.0   | {spec: {}}
          novel    | latest | {spec: {}}
          """)
  void aLevelOrAPodThatIsNotModelledIsUnknown(String level, String version, String pod) {
    assertUnknown(judge(enforcing(level, version), pod(pod)));
  }

  /** The test server allows no privileged container at any level, and has no Windows nodes. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {spec: {containers: [{name: app, securityContext: {privileged: true}}]}}       | privileged is forbidden (app)
          {spec: {containers: [{name: app, securityContext: {procMount: Unmasked}}]}}    | procMount must be Default (app)
          {spec: {securityContext: {windowsOptions: {hostProcess: true}}}}               | hostProcess is forbidden (the pod)
          {metadata: {annotations: {container.apparmor.security.beta.kubernetes.io/app: unconfined}}} | the AppArmor profile is forbidden (app)
          """)
  void baselineNamesTheControlAndItsCulprit(String pod, String why) {
    assertThat(reasons(judge(enforcing("baseline", "latest"), pod(pod))))
        .containsExactly("the namespace's Pod Security level baseline: " + why);
  }

  private static void assertUnknown(Verdict verdict) {
    assertThat(verdict.refusals()).isEmpty();
    assertThat(verdict.doubts()).isNotEmpty();
  }

  private static List<String> reasons(Verdict verdict) {
    return verdict.refusals().stream().map(refusal -> refusal.by() + ": " + refusal.why()).toList();
  }

  private static Verdict judge(NamespaceRules rules, PodSpec pod) {
    return rules.judge(List.of(new NamespaceRules.Replacement(List.of(), pod))).get(0);
  }

  private static NamespaceRules under(ResourceQuota quota) {
    return new NamespaceRules(Fact.known(List.of()), Fact.known(List.of(quota)), OPEN, UNREAD);
  }

  private static NamespaceRules enforcing(String level, String version) {
    return new NamespaceRules(
        Fact.known(List.of()),
        Fact.known(List.of()),
        Fact.known(new SecurityLevel(level, version)),
        UNREAD);
  }

  private static ResourceQuota quota(String spec, String status) {
    return ResourceQuota.from(
        Dice.yaml("{metadata: {name: share}, spec: %s, status: %s}".formatted(spec, status)));
  }

  private static LimitRange defaultLimit(String name, String memory) {
    return LimitRange.from(
        Dice.yaml(
            "{metadata: {name: %s}, spec: {limits: [{type: Container, default: {memory: %s}}]}}"
                .formatted(name, memory)));
  }

  private static PodSpec requesting(String memory) {
    return pod(
        "{spec: {containers: [{name: app, resources: {requests: {memory: %s}}}]}}"
            .formatted(memory));
  }

  private static PodSpec pod(String yaml) {
    return PodSpecReader.pod(Cursor.at(Dice.yaml(yaml)));
  }
}
