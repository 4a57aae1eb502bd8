package io.brprep.internal.bloodraven.pods;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import io.brprep.testing.Scenario;
import org.junit.jupiter.api.Test;

/** Which pod each site gets, and in which order the namespace is charged for them. */
class RestartsTest {
  private static final String RUNNING = "on iad; running;";
  private static final String UPGRADE = "--target-image 9.7.2";
  private static final String RESTRICTED =
      "Namespace/ledger-db metadata={name: ledger-db, labels: {pod-security.kubernetes.io/enforce:"
          + " restricted}};";
  private static final String CONTEXT =
      "{allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}};";
  private static final String CONFINED = "spec.containerSecurityContext=" + CONTEXT;
  private static final String NON_ROOT =
      "{runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}";

  @Test
  void aSiteThatGrowsBeforeAnotherShrinksFitsOnlyIfTheyRestartAtOnce() {
    String swap =
        quota("requests.cpu", 16, 16)
            + "sites a b; on a; running;=> spec.sites.1.resources={limits: {cpu: 10}};"
            + " spec.sites.0.resources={limits: {cpu: 5}};";
    String small = "spec.<sidecarResources,sidecar.resources>={requests: {cpu: 0}};";

    assertRefused(
        small + swap,
        "ResourceQuota share refuses the next pod of site b: it needs 10 of requests.cpu, and other"
            + " pods use 8 of the 16 allowed");
    assertRefused(small + swap + "spec.<updateStrategy,updateStrategy.type>=Recreate", "none");
  }

  @Test
  void aNewSiteHasNoPodThatLeaves() {
    assertRefused(
        quota("pods", 2, 2) + "sites a b; on a; running; => sites a b c",
        "ResourceQuota share refuses the next pod of site c: it needs 1 of pods, and other pods use"
            + " 2 of the 2 allowed");
  }

  @Test
  void everySiteOfANewGroupIsCharged() {
    Scenario.expect(
        quota("pods", 2, 0),
        run -> refusals(run.created()),
        "ResourceQuota share refuses the next pod of site reader: it needs 1 of pods, and other"
            + " pods use 2 of the 2 allowed");
  }

  @Test
  void aWebhookThatSecuredAPodWillDoSoAgain() {
    assertRefused(
        RESTRICTED
            + CONFINED
            + RUNNING
            + "Pod/iad spec.securityContext="
            + NON_ROOT
            + "; Pod/pdx spec.securityContext="
            + NON_ROOT
            + ";"
            + UPGRADE,
        "the namespace's Pod Security level restricted refuses the next pod of site reader:"
            + " seccompProfile must be RuntimeDefault or Localhost (init, mysql, sidecar);"
            + " runAsNonRoot must be true (init, mysql, sidecar)");
  }

  @Test
  void aRestartBringsADormantContainerToLifeAndADrainDoesNot() {
    String dormant =
        RESTRICTED
            + CONFINED
            + "spec.podSecurityContext="
            + NON_ROOT
            + ";"
            + RUNNING
            + "Deployment/pdx spec.template.spec.containers.1.securityContext="
            + CONTEXT
            + "Pod/pdx spec.containers.1.securityContext="
            + CONTEXT
            + "spec.extraContainers=[{name: exporter, image: 'exporter:1.0', securityContext:"
            + " {allowPrivilegeEscalation: false}}];";

    assertRefused(
        dormant + UPGRADE,
        "the namespace's Pod Security level restricted refuses the next pod of sites pdx, reader,"
            + " iad: capabilities must drop ALL and add only NET_BIND_SERVICE (exporter)");
    assertRefused(dormant + "--what-if drain pdx-1 pdx", "none");
  }

  private static String quota(String resource, int hard, int used) {
    return "ResourceQuota/share spec={hard: {%1$s: %2$s}}; ResourceQuota/share status={hard: {%1$s: %2$s}, used: {%1$s: %3$s}};"
        .formatted(resource, hard, used);
  }

  private static void assertRefused(String script, String expected) {
    Scenario.expect(script, run -> refusals(run.live()), expected);
  }

  private static String refusals(GroupResult result) {
    assertThat(result.unchecked())
        .noneMatch(entry -> entry.id().equals(Rule.SITE_POD_REFUSED.id()));
    return Scenario.line(
        result.findings().stream()
            .map(PlacedFinding::finding)
            .filter(finding -> finding.rule() == Rule.SITE_POD_REFUSED)
            .map(Finding::message));
  }
}
