package io.brprep.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import io.brprep.testing.Scenario;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The record says the right thing for each kind of change. The golden files have its layout. */
class ChangeRecordTest {
  private static final Sample GOOD = Sample.good(Generation.V1_6);
  private static final Sample RUNNING = GOOD.runningOn("pdx");
  private static final Sample UPGRADED = GOOD.with("spec.image", "mysql:9.7.2");
  private static final String NOBODY = "No pod is evicted";
  private static final String UNKNOWN = "Who is evicted is not known";

  @TempDir Path folder;

  @Test
  void noChangeHasNothingToAnnounce() {
    String record = record(GOOD, RUNNING);

    assertThat(record).contains("**Change:** no change");
    assertThat(sections(record)).containsExactly("Findings", "Not checked");
  }

  @Test
  void aCreateHasNoPlan() {
    String record = record(GOOD.with("metadata.name", "other"), RUNNING);

    assertThat(record).contains("this creates it").doesNotContain("no change");
    assertThat(sections(record)).containsExactly("Findings", "Not checked");
  }

  @Test
  void anEditInPlaceRestartsNothing() {
    assertThat(record(GOOD.with("spec.failoverCooldown", "10m"), RUNNING))
        .contains("**Change:** `in_place`", "**Impact:** No site restarts. " + NOBODY)
        .doesNotContain("mermaid");
  }

  @Test
  void aFollowersRestartLeavesThePrimaryAlone() {
    assertThat(record(GOOD.with("spec.sites.0.mysqlConf", "{max_connections: '900'}"), RUNNING))
        .contains("1. restart standby iad\n", "The primary stays on pdx.", NOBODY)
        .contains("before1[\"pdx (active)\"]", "after1[\"pdx (active)\"]")
        .doesNotContain("promote");
  }

  @Test
  void anAssumedActiveSiteIsCalledThatEverywhere() {
    assertThat(record(UPGRADED, GOOD))
        .contains(
            "iad (assumed from declaration order)",
            "Before (assumed)",
            "from iad (assumed to be active) to pdx");
  }

  @Test
  void calmThatRestsOnAnAssumptionSaysSo() {
    assertThat(record(GOOD.with("spec.sites.1.mysqlConf", "{max_connections: '900'}"), GOOD))
        .contains(NOBODY + ", if the assumed site is indeed the active one.");
  }

  @Test
  void recreatePromisesNoActiveSite() {
    assertThat(record(UPGRADED.with("spec.updateStrategy", "Recreate"), RUNNING))
        .contains("afterwards not known", "After: active site not known", "Writes stop", UNKNOWN)
        .doesNotContain("promote ", "after0 -->", "after1 -->");
  }

  @Test
  void aBlockedHandoffMayStillEvict() {
    assertThat(record(UPGRADED, RUNNING.with("status.sites.0.replicating", "false")))
        .contains(
            "**Blocked:** no-promotable-standby",
            "### Skipped sites",
            "goes on unattended",
            UNKNOWN)
        .doesNotContain("The primary stays");
  }

  @Test
  void withoutAnActiveSiteNothingIsDrawn() {
    assertThat(record(UPGRADED, RUNNING.with("status.activeSite", "lhr")))
        .contains("**Blocked:** no-active-site", "No site restarts as things stand.", UNKNOWN)
        .doesNotContain("mermaid");
  }

  @Test
  void aRefusedChangeIsNotToBeAnnounced() {
    assertThat(record(UPGRADED.without("spec.sites.0.lbIP"), RUNNING))
        .containsSubsequence(
            "NOT APPLYABLE", "The API server refuses", "**REJECT**", "Do not send this");
  }

  @Test
  void anUnknownFieldPromisesNoCalm() {
    assertThat(record(GOOD.with("spec.novelty", "1"), RUNNING))
        .contains("Whether a site restarts is not known.", UNKNOWN)
        .doesNotContain("No site restarts");
  }

  @Test
  void aFencedPrimaryIsInTheNoticeThoughNothingRestarts() {
    assertThat(record(GOOD.with("spec.sites.1.role", "dr-only"), RUNNING))
        .containsSubsequence("**Impact:**", "the operator fences it", UNKNOWN);
  }

  @Test
  void theDiagramHasEachSiteOnlyWhileItExists() {
    assertThat(record(GOOD.with("spec.sites.2.name", "reports"), RUNNING))
        .contains("before2[\"reader (reader)\"]", "after2[\"reports (reader)\"]")
        .doesNotContain("before3", "after3");
  }

  @Test
  void aLiveRecordNamesEveryPodAndEveryFailure() {
    String record = OutputFormat.MARKDOWN.renderer().toText(Reports.live("prod"));

    assertThat(record.lines().filter(line -> line.startsWith("- `shop/cart-")))
        .hasSize(Reports.EVICTED_PODS);
    assertThat(record)
        .contains(
            "**Context:** `prod`",
            "`node-iad`",
            "ignores: `shop/cart`",
            "SKIP secret-missing",
            "attested, not measured")
        .containsPattern("`capacity` \\| \\*\\*failed\\*\\* \\| .+ \\| Add or uncordon");
    assertThat(sections(record))
        .containsExactly(
            "Findings",
            "Changed fields",
            "Rollout",
            "Who is evicted",
            "Rollback path",
            "Gate: CLOSED (preflight)",
            "Not checked",
            "Notice for those affected");
  }

  @Test
  void anEvictedPodThatLosesAnEmptyDirIsMarked() {
    Report report =
        new Scenario(Generation.V1_8)
            .then("--target-image 9.7.2; Pod/api like web; Pod/web spec.volumes=[{emptyDir: {}}]")
            .liveRun();

    assertThat(OutputFormat.MARKDOWN.renderer().toText(report).lines())
        .contains("- `shop/api`", "- `shop/web` (loses an emptyDir)")
        .anyMatch(line -> line.endsWith("emptyDir are lost with shop/web."));
  }

  private String record(Sample proposed, Sample stored) {
    Command command = Command.in(folder).withInput(proposed);
    return command.run("-", "--from", command.save("stored.json", stored), "-o", "markdown").out();
  }

  private static List<String> sections(String record) {
    return record
        .lines()
        .filter(line -> line.startsWith("## "))
        .map(line -> line.substring(3))
        .toList();
  }
}
