package io.brprep.internal.kubernetes.apply;

import static io.brprep.internal.kubernetes.apply.Written.FILE;
import static io.brprep.internal.kubernetes.apply.Written.noted;
import static io.brprep.internal.kubernetes.apply.Written.skip;
import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.testing.Sample;
import java.util.List;
import org.junit.jupiter.api.Test;

/** When the owners tell what Helm 3 does, and when they cannot. */
class Helm3Test {
  private static final String SETTING = "spec.mysqlConf.max_connections";
  private static final Sample TUNED = FILE.with(SETTING, "'700'");
  private static final ApplyFlags HELM3 = new ApplyFlags.By(Tool.HELM3);

  @Test
  void aKeyThatLeavesTheChartGoes() {
    Applied applied = Written.createdBy("helm", TUNED).next(FILE);

    assertThat(applied.method().tool()).contains(Tool.HELM3);
    assertThat(applied.object().at("/spec").has("mysqlConf")).isFalse();
    assertThat(applied.gap()).isEmpty();
  }

  @Test
  void aMapThatSomebodyMadeStays() {
    Applied applied = edited(FILE, SETTING, "'900'").next(FILE.with("spec.dns.ttlSeconds", "20"));

    assertThat(setting(applied)).isEqualTo("900");
    assertThat(applied.gap()).isEmpty();
  }

  @Test
  void aMapThatAnotherToolDeliveredMayHaveGoneIntoTheChart() {
    Written stored = Written.createdBy("helm", FILE).threeWayBy(Kubectl.CLIENT_SIDE_MANAGER, TUNED);

    Applied applied = stored.next(FILE, HELM3);

    assertThat(setting(applied)).isEmpty();
    assertThat(skip(applied)).isPresent();
  }

  @Test
  void aNewKeyMayBeOneThatSomebodyRemovedIfTheyHaveEditedTheGroup() {
    Written untouched = Written.createdBy("helm", FILE);
    Written touched = edited(FILE, "spec.podAnnotations", "{a: b}");

    assertThat(untouched.next(TUNED).gap()).isEmpty();
    assertThat(setting(touched.next(TUNED))).isEqualTo("700");
    assertThat(skip(touched.next(TUNED)).orElseThrow()).contains("spec.mysqlConf");
  }

  @Test
  void kubectlsRecordShowsAKeyThatSomebodyRemoved() {
    Sample adopted = noted(FILE, ClientSideApply.LAST_APPLIED, TUNED.tree().toString());

    assertThat(skip(Written.createdBy("helm", adopted).next(TUNED, HELM3))).isPresent();
  }

  @Test
  void aValueThatSomebodyChangedMayBeOverwritten() {
    Applied applied = edited(TUNED, SETTING, "'900'").next(TUNED);

    assertThat(setting(applied)).isEqualTo("700");
    assertThat(skip(applied).orElseThrow()).contains(SETTING, "helm get manifest");
  }

  @Test
  void aKeyThatSomebodySetMayGoWhichIsASkipOnlyIfThatCostsMore() {
    Sample without = FILE.with("spec.mysqlConf.wait_timeout", "'60'");
    Written stored = edited(without.with(SETTING, "'700'"), SETTING, "'900'");

    Applied alone = stored.next(without);
    assertThat(setting(alone)).isEmpty();
    assertThat(skip(alone)).isPresent();

    Applied withARestart = stored.next(without.with("spec.image", "mysql:9.7.2"));
    assertThat(skip(withARestart)).isEmpty();
    assertThat(withARestart.gap().orElseThrow().why()).contains(SETTING);
  }

  @Test
  void theWorstKeepsRecreateAndOverwritesTheRest() {
    Sample file = TUNED.with("spec.updateStrategy.type", "OrderedUpdate");
    Written stored =
        edited(file, SETTING, "'900'")
            .updatedBy(
                "kubectl-patch", group -> group.with("spec.updateStrategy.type", "Recreate"));

    Applied applied = stored.next(file);

    assertThat(applied.object().at("/spec/updateStrategy/type").asText()).isEqualTo("Recreate");
    assertThat(setting(applied)).isEqualTo("700");
  }

  @Test
  void anEditInAListStaysUntilTheChartChangesThatList() {
    Written stored = edited(FILE, "spec.sites.1.mysqlConf", "{wait_timeout: '60'}");

    Applied elsewhere = stored.next(FILE.with("spec.dns.ttlSeconds", "20"));
    Applied inTheList = stored.next(FILE.with("spec.sites.2.storage.size", "600Gi"));

    assertThat(elsewhere.object().at("/spec/sites/1").has("mysqlConf")).isTrue();
    assertThat(inTheList.object().at("/spec/sites/1").has("mysqlConf")).isFalse();
    assertThat(List.of(elsewhere, inTheList)).allMatch(applied -> applied.gap().isEmpty());
  }

  @Test
  void whatHelmAdoptedFollowsTheChartAndMayGoWithIt() {
    Written stored =
        Written.createdBy("kubectl-create", TUNED)
            .updatedBy("helm", group -> noted(group, HelmAnnotations.RELEASE_NAME, "db"));

    Applied changed = stored.next(TUNED.with(SETTING, "'800'"), HELM3);
    assertThat(setting(changed)).isEqualTo("800");
    assertThat(changed.gap()).isEmpty();

    Applied dropped = stored.next(FILE, HELM3);
    assertThat(setting(dropped)).isEmpty();
    assertThat(skip(dropped)).isPresent();
  }

  @Test
  void takingOwnershipDeletesNothing() {
    assertThat(setting(Written.createdBy("kubectl-create", TUNED).next(FILE, HELM3)))
        .isEqualTo("700");
  }

  @Test
  void aProgramThatEmbedsHelmIsHelm() {
    Sample released = noted(TUNED, HelmAnnotations.RELEASE_NAME, "db");
    Applied applied = Written.createdBy("helm-controller", released).next(FILE);

    assertThat(setting(applied)).isEmpty();
    assertThat(applied.gap()).isEmpty();
  }

  @Test
  void helm4KeepsTheMethodOfAReleaseThatHelm3Made() {
    Applied applied = edited(TUNED, SETTING, "'900'").next(TUNED, new ApplyFlags.By(Tool.HELM4));

    assertThat(applied.method().mode()).isEqualTo(ApplyMethod.Mode.CLIENT_SIDE);
    assertThat(applied.refusals()).isEmpty();
  }

  private static Written edited(Sample chart, String path, String value) {
    return Written.createdBy("helm", chart)
        .updatedBy("kubectl-edit", group -> group.with(path, value));
  }

  private static String setting(Applied applied) {
    return applied.object().at("/spec/mysqlConf/max_connections").asText();
  }
}
