package io.brprep.internal.kubernetes.apply;

import static io.brprep.internal.kubernetes.apply.Written.FILE;
import static io.brprep.internal.kubernetes.apply.Written.noted;
import static io.brprep.internal.kubernetes.apply.Written.skip;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.testing.Sample;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the tools' own annotations do. */
class AnnotationsTest {
  private static final ApplyFlags UNSTATED = new ApplyFlags.Unstated();
  private static final String SYNC = "argocd.argoproj.io/sync-options";
  private static final String FLUX = "kustomize.toolkit.fluxcd.io/";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # annotation                          | value                     | in the file | stored    | if refused
          argocd.argoproj.io/sync-options       | Force=true,Replace=true   | recreated   | recreated | recreated
          argocd.argoproj.io/sync-options       | Replace=true , Force=true | recreated   | recreated | recreated
          argocd.argoproj.io/sync-options       | Force=true                | updated     | updated   | recreated
          argocd.argoproj.io/sync-options       | Replace=true              | updated     | updated   | updated
          argocd.argoproj.io/sync-options       | force=true,replace=true   | updated     | updated   | updated
          argocd.argoproj.io/hook               | PostSync                  | recreated   | updated   | recreated
          argocd.argoproj.io/hook               | Skip                      | passed      | updated   | passed
          kustomize.toolkit.fluxcd.io/force     | Enabled                   | updated     | updated   | recreated
          kustomize.toolkit.fluxcd.io/force     | disabled                  | updated     | updated   | updated
          kustomize.toolkit.fluxcd.io/reconcile | disabled                  | passed      | passed    | passed
          kustomize.toolkit.fluxcd.io/ssa       | ignore                    | passed      | passed    | passed
          kustomize.toolkit.fluxcd.io/ssa       | IfNotPresent              | passed      | updated   | passed
          helm.sh/hook                          | post-install,post-upgrade | recreated   | updated   | recreated
          helm.sh/hook                          | post-install              | passed      | updated   | passed
          """)
  void anAnnotationCountsWithoutAnyOtherSign(
      String key, String value, String inFile, String stored, String ifRefused) {
    Sample noted = noted(FILE, key, value);
    Sample refused = noted.with("spec.sites.0.zone", "elsewhere");

    assertThat(fate(Written.predict(noted, FILE.tree(), false, UNSTATED))).isEqualTo(inFile);
    assertThat(fate(Written.predict(FILE, noted.tree(), true, UNSTATED))).isEqualTo(stored);
    assertThat(fate(Written.predict(refused, noted.tree(), false, UNSTATED))).isEqualTo(ifRefused);
  }

  @Test
  void aToolIgnoresTheAnnotationsOfOthers() {
    Sample file = noted(FILE, SYNC, "Force=true,Replace=true");
    Written stored = Written.appliedBy("kustomize-controller", FILE);

    assertThat(fate(stored.next(file, new ApplyFlags.By(Tool.FLUX)))).isEqualTo("updated");
    assertThat(fate(stored.next(file))).isEqualTo("recreated");
    assertThat(skip(stored.next(file))).isPresent();
    assertThat(fate(stored.next(file, new ApplyFlags.ServerSide("argocd-controller", true))))
        .isEqualTo("recreated");
  }

  @Test
  void ownersThatCannotBeReadHideNoRecreation() {
    Sample file = noted(FILE, SYNC, "Force=true,Replace=true");
    JsonNode stored = FILE.with("metadata.managedFields", "word").tree();

    assertThat(fate(Written.predict(file, stored, true, UNSTATED))).isEqualTo("recreated");
  }

  @Test
  void fluxReadsLabelsTooAndStoresNothingWhileSuspended() {
    Sample file =
        FILE.with("metadata.labels", "{" + FLUX + "reconcile: disabled}")
            .with("spec.image", "mysql:9.7.2");
    Applied applied = Written.appliedBy("kustomize-controller", FILE).next(file);

    assertThat(applied.object().at("/spec/image").asText()).isEqualTo("mysql:9.7");
    assertThat(applied.passOver().orElseThrow().withheld().at("/spec/image").asText())
        .isEqualTo("mysql:9.7.2");
  }

  @Test
  void aFileThatDropsTheSuspensionMayBeApplied() {
    JsonNode earlier = noted(FILE, FLUX + "reconcile", "disabled").tree();
    Applied applied =
        Written.predict(FILE.with("spec.image", "mysql:9.7.2"), earlier, false, UNSTATED);

    assertThat(applied.object().at("/spec/image").asText()).isEqualTo("mysql:9.7.2");
    assertThat(skip(applied)).isPresent();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          argocd.argoproj.io/sync-options       | Validate=false, Prune=false | argocd
          argocd.argoproj.io/sync-options       | Delete=false                | ''
          argocd.argoproj.io/sync-options       | Prune=confirm               | ''
          kustomize.toolkit.fluxcd.io/prune     | Disabled                    | flux
          kustomize.toolkit.fluxcd.io/reconcile | disabled                    | flux
          kustomize.toolkit.fluxcd.io/ssa       | Ignore                      | flux
          kustomize.toolkit.fluxcd.io/ssa       | IfNotPresent                | ''
          helm.sh/resource-policy               | keep                        | helm3 helm4
          helm.sh/resource-policy               | Keep                        | ''
          """)
  void eachToolKeepsWhatItsOwnAnnotationProtects(String key, String value, String tools) {
    JsonNode stored = noted(FILE, key, value).tree();

    assertThat(
            Stream.of(Tool.values())
                .filter(tool -> Retention.of(stored, new ApplyFlags.By(tool)).keptBy().isPresent())
                .map(Tool::id)
                .collect(Collectors.joining(" ")))
        .isEqualTo(tools);
    assertThat(Retention.of(stored, UNSTATED).keptBy().isPresent()).isEqualTo(!tools.isEmpty());
  }

  @Test
  void anotherToolsAnnotationKeepsNothing() {
    Sample kept = noted(FILE, "helm.sh/resource-policy", "keep");
    Written byArgoCd = Written.appliedBy("argocd-controller", kept);

    assertThat(Retention.of(byArgoCd.stored(), UNSTATED))
        .isEqualTo(new Retention(Optional.empty(), Optional.empty()));
    Retention unsure = Retention.of(byArgoCd.thenAppliedBy("helm", kept).stored(), UNSTATED);
    assertThat(unsure.keptBy()).isEmpty();
    assertThat(unsure.gap()).isPresent();
  }

  private static String fate(Applied applied) {
    if (applied.recreation().isPresent()) {
      return "recreated";
    }
    return applied.passOver().isPresent() ? "passed" : "updated";
  }
}
