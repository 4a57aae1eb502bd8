package io.brprep.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.testing.Sample;
import io.brprep.testing.Scenario;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HealthOutputTest {
  private static final String ZONE_DOWN =
      "on iad; running; status.sites.1.state=Unreachable; Node/pdx-1 status.conditions=[]";

  @Test
  void theStepsStandUnderTheirFindingInEveryFormatThatPeopleRead() {
    Report report = run(ZONE_DOWN);
    String command = "kubectl --context test get nodes -l topology.kubernetes.io/zone=us-west-2a";

    assertThat(render(OutputFormat.TEXT, report))
        .containsPattern("WARN site pdx is unreachable.*\n  next: .*: " + command + "\n  next: ");
    assertThat(render(OutputFormat.MARKDOWN, report))
        .contains("Next steps for `site-unreachable`", command);
    assertThat(
            Sample.yaml(render(OutputFormat.JSON, report))
                .at("/groups/0/findings/1/next/0")
                .asText())
        .endsWith(command);
  }

  @ParameterizedTest
  @EnumSource(names = {"TEXT", "TABLE", "MARKDOWN"})
  void aCauseThatGroupsShareIsNamedOnce(OutputFormat format) {
    Report one = run(ZONE_DOWN);
    GroupResult first = one.groups().get(0);
    Report two =
        one.plus(
            List.of(
                new GroupResult(
                    new ObjectId("shop", "orders"),
                    first.provenance(),
                    first.checked(),
                    first.comparison(),
                    first.prediction(),
                    first.gate(),
                    first.following())));

    assertThat(render(format, one)).doesNotContain("common cause");
    assertThat(render(format, two))
        .containsOnlyOnce(
            "common cause: every node in zone us-west-2a is down (2 groups: ledger-db/ledger,"
                + " shop/orders)");
  }

  @Test
  void theTableShowsWhatThePodsRun() {
    Report report =
        run("on iad; running; spec.image=mysql:9.7.2; Pod/pdx spec.containers.0.image=mysql:9.7.2");

    assertThat(render(OutputFormat.TABLE, report))
        .containsPattern(" mysql:9.7,mysql:9.7.2 +mysql:9.7.2 ");
  }

  @Test
  void wideGivesTheDateOfARenewalThatIsFarOff() {
    Report report =
        run(
            "Secret/ledger-tls metadata.annotations={cert-manager.io/certificate-name: mysql};"
                + " Certificate/mysql status.renewalTime='2027-06-05T23:00:00Z'");

    assertThat(report.groups().get(0).findings()).isEmpty();
    assertThat(render(OutputFormat.WIDE, report))
        .containsPattern("certificate: .*2027-06-05T23:00:00Z");
  }

  @Test
  void theNoticeNamesTheAlerts() {
    assertThat(render(OutputFormat.MARKDOWN, run("--target-image 9.7.2")))
        .containsPattern("> \\*\\*Impact.*BloodravenFailoverOccurred");
  }

  private static Report run(String script) {
    return new Scenario(Generation.V1_8).then(script).liveRun();
  }

  private static String render(OutputFormat format, Report report) {
    return format.renderer().toText(report);
  }
}
