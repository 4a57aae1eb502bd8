package io.brprep.internal.kubernetes.apply;

import static io.brprep.internal.kubernetes.apply.Written.FILE;
import static io.brprep.internal.kubernetes.apply.Written.noted;
import static io.brprep.internal.kubernetes.apply.Written.skip;
import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import io.brprep.testing.Sample;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Which tool is assumed, and what is planned when there are signs of more than one. */
class SeveralToolsTest {
  private static final Sample ONE = FILE.with("spec.mysqlConf.max_connections", "'700'");
  private static final Sample TWO = ONE.with("spec.mysqlConf.wait_timeout", "'600'");
  private static final String IMAGE = "spec.image";

  @ParameterizedTest
  @CsvSource({
    "kubectl, KUBECTL, true",
    "helm, HELM4, true",
    "Terraform, TERRAFORM, true",
    "argocd-controller, ARGOCD, false",
    "kustomize-controller, FLUX, false",
    "gitops, , false"
  })
  void aConflictStopsOnlyTheToolsThatDoNotForce(
      String manager, @Nullable Tool tool, boolean refused) {
    Applied applied =
        Written.appliedBy(manager, ONE)
            .updatedBy("kubectl-edit", group -> group.with(IMAGE, "mysql:9.7.1"))
            .next(ONE);

    assertThat(applied.method().tool()).isEqualTo(Optional.ofNullable(tool));
    assertThat(applied.refusals()).hasSize(refused ? 1 : 0);
    assertThat(applied.gap()).isEmpty();
  }

  @Test
  void whereToolsDisagreeTheWorstIsPlannedUntilOneIsNamed() {
    Written stored =
        Written.appliedBy("kustomize-controller", TWO).threeWayBy("argocd-controller", ONE);

    Applied unsure = stored.next(ONE);
    assertThat(unsure.method().tool()).contains(Tool.FLUX);
    assertThat(unsure.object().at("/spec/mysqlConf")).hasSize(1);
    assertThat(skip(unsure).orElseThrow()).contains("argocd and flux", "--applied-by");

    Applied named = stored.next(ONE, new ApplyFlags.By(Tool.ARGOCD));
    assertThat(named.object().at("/spec/mysqlConf")).hasSize(2);
    assertThat(named.gap()).isEmpty();
  }

  @Test
  void oneApplyByHandBringsNoSkipToAnImageBump() {
    List<Written> delivered =
        List.of(
            Written.createdBy("helm", ONE),
            Written.createdBy("argocd-controller", ONE).threeWayBy("argocd-controller", ONE),
            Written.appliedBy("helm", ONE),
            Written.appliedBy("kustomize-controller", ONE));
    for (Written stored : delivered) {
      Applied applied =
          stored.threeWayBy(Kubectl.CLIENT_SIDE_MANAGER, ONE).next(ONE.with(IMAGE, "mysql:9.7.2"));
      assertThat(applied.gap()).isEmpty();
      assertThat(applied.method().tool()).isNotEqualTo(Optional.of(Tool.KUBECTL));
    }
    Written serverSide = Written.appliedBy("argocd-controller", ONE).thenAppliedBy("kubectl", ONE);
    assertThat(serverSide.next(ONE.with(IMAGE, "mysql:9.7.2")).gap()).isEmpty();
  }

  @Test
  void aConflictRefusesTheFileOnlyUnderTheToolThatWroteLast() {
    Sample bumped = ONE.with(IMAGE, "mysql:9.7.2");
    Applied left = Written.appliedBy("helm", ONE).thenAppliedBy("gitops", ONE).next(bumped);
    Applied joined = Written.appliedBy("gitops", ONE).thenAppliedBy("helm", ONE).next(bumped);

    assertThat(left.refusals()).isEmpty();
    assertThat(joined.refusals()).extracting(Finding::rule).containsExactly(Rule.APPLY_CONFLICT);
    assertThat(List.of(left, joined))
        .allMatch(applied -> skip(applied).orElseThrow().contains("helm4 (refused)"));
  }

  @ParameterizedTest
  @EnumSource(Tool.class)
  void anEarlierFileIsWhatTheNamedToolDeliveredLast(Tool tool) {
    Applied applied = Written.predict(ONE, TWO.tree(), false, new ApplyFlags.By(tool));

    assertThat(applied.object().at("/spec/mysqlConf")).hasSize(1);
    assertThat(applied.method().tool()).contains(tool);
    assertThat(skip(applied)).isEmpty();
  }

  @Test
  void argoCdMayHaveReplacedAGroupThatItLeftNoAnnotationOn() {
    Applied applied = Written.createdBy("argocd-controller", TWO).next(ONE);

    assertThat(applied.method().mode()).isEqualTo(ApplyMethod.Mode.WHOLE);
    assertThat(skip(applied).orElseThrow()).contains("sync options");
  }

  @Test
  void aFormerToolsDamagedAnnotationStopsNothing() {
    Written stored =
        Written.appliedBy("helm", ONE)
            .updatedBy("kubectl-edit", group -> noted(group, ClientSideApply.LAST_APPLIED, "{"));

    assertThat(stored.next(ONE).method().tool()).contains(Tool.HELM4);
  }
}
