package io.brprep.internal.pipeline.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnrenderedChangesTest {
  private static final Map<String, String> TYPES =
      Map.of(
          "HelmRelease",
          "helm.toolkit.fluxcd.io/v2",
          "OCIRepository",
          "source.toolkit.fluxcd.io/v1",
          "GitRepository",
          "source.toolkit.fluxcd.io/v1",
          "Kustomization",
          "kustomize.toolkit.fluxcd.io/v1",
          "Application",
          "argoproj.io/v1alpha1",
          "Deployment",
          "apps/v1");

  @TempDir private Path folder;

  /** The change is that N goes from 1 to 2. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          HelmRelease   | {chart: {spec: {chart: mysql, version: vN}}}                          | unrendered
          HelmRelease   | {chart: {spec: {chart: ./charts/bloodraven}}, values: {a: vN}}        | unrendered
          HelmRelease   | {chartRef: {name: db}, values: {image: {repository: mysql, tag: vN}}} | unrendered
          HelmRelease   | {chartRef: {name: db}, values: {mysql: {image: {tag: vN}}}}           | unrendered
          HelmRelease   | {values: {resources: [{kind: MysqlFailoverGroup, a: vN}]}}            | unrendered
          HelmRelease   | {chart: {spec: {chart: shop}}, values: {host: mysql, image: shop:vN}} | ''
          HelmRelease   | {chart: {spec: {chart: prometheus-mysql-exporter, version: vN}}}      | ''
          HelmRelease   | {chart: {spec: {chart: mysql}}}                                       | ''
          OCIRepository | {url: 'oci://example.com/bloodraven', ref: {tag: vN}}                 | unrendered
          GitRepository | {url: 'https://example.com/bloodraven', ref: {tag: vN}}               | unrendered
          GitRepository | {url: 'https://example.com/shop', ref: {tag: vN}}                     | ''
          Kustomization | {patches: [{target: {kind: MysqlFailoverGroup}, patch: vN}]}          | kustomize
          Kustomization | {patches: [{target: {name: db}, patch: vN}]}                          | kustomize
          Kustomization | {patches: [{patch: '{kind: Secret, a: vN}'}]}                         | kustomize
          Kustomization | {patches: [{target: {kind: Deployment}, patch: vN}]}                  | ''
          Kustomization | {postBuild: {substitute: {PW: vN}}}                                   | kustomize
          Kustomization | {targetNamespace: vN}                                                 | kustomize
          Kustomization | {interval: vN, targetNamespace: db}                                   | ''
          Application   | {source: {path: db, kustomize: {namePrefix: vN}}}                     | kustomize
          Application   | {source: {path: shop, kustomize: {images: [shop:vN]}}}                | ''
          Application   | {source: {chart: bloodraven, targetRevision: vN}}                     | unrendered
          Application   | {sources: [{path: apps/mysql, targetRevision: vN}]}                   | unrendered
          Application   | {source: {helm: {values: 'image: mysql:vN'}}}                         | unrendered
          Application   | {source: {helm: {parameters: [{name: image, value: mysql:vN}]}}}      | unrendered
          Application   | {source: {chart: nginx, targetRevision: vN}}                          | ''
          Deployment    | {template: {spec: {containers: [{image: example.com/bloodraven:vN}]}}} | operator-deployment
          Deployment    | {template: {spec: {containers: [{image: bloodraven-sidecar:vN}]}}}    | ''
          """)
  void aChangeThatMayReachAGroupIsASkip(String kind, String spec, String skip) {
    JsonNode before = object(kind, spec.replace("vN", "v1"));
    JsonNode after = object(kind, spec.replace("vN", "v2"));

    assertThat(skips(before, after)).isEqualTo(skip);
  }

  @Test
  void aReleaseThatTheInputDropsGoesOnlyWithAPrune() {
    JsonNode release = object("HelmRelease", "{chart: {spec: {chart: mysql}}}");

    assertThat(skips("", release)).isEqualTo("unrendered");
    assertThat(skips(release, "")).isEmpty();
    assertThat(skips(release, "", "--prune")).isEqualTo("unrendered");
  }

  @ParameterizedTest
  @CsvSource({"ConfigMap, data", "Secret, stringData"})
  void aReleaseChangesWithTheObjectThatHoldsItsValues(String kind, String field) {
    JsonNode release =
        object(
            "HelmRelease",
            "{chart: {spec: {chart: mysql}}, valuesFrom: [{kind: %s, name: v, valuesKey: db}]}"
                .formatted(kind));
    String values = "{apiVersion: v1, kind: %s, metadata: {name: v}, %s: {db: 'tag: %s'}}";
    String before = release + "\n" + Sample.yaml(values.formatted(kind, field, "9.7.1"));
    String after = release + "\n" + Sample.yaml(values.formatted(kind, field, "8.0.36"));

    assertThat(skips(before, after)).isEqualTo("unrendered");
    assertThat(skips(before, before)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"db, true", "prod/db, true", "elsewhere, true", "shop, false", "prod/shop, false"})
  void anEditOnTheWayCountsUnlessItsFolderIsKnownToHaveNoGroup(String path, boolean skipped) {
    Command brprep = Command.in(folder);
    for (String side : List.of("old", "new")) {
      brprep.save(side + "/db/group.json", Sample.good(Generation.V1_8));
      brprep.save(
          side + "/shop/settings.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}");
      brprep.save(side + "/prod/db/kustomization.yaml", "resources: [../../db]");
      brprep.save(side + "/prod/shop/kustomization.yaml", "resources: [../../shop]");
      brprep.save(
          side + "/sync.json",
          object("Kustomization", "{path: ./%s, targetNamespace: %s}".formatted(path, side)));
    }

    assertThat(brprep.run("new", "--from", "old", "--fail-on=draining").exitCode())
        .isEqualTo(skipped ? 3 : 0);
  }

  @Test
  void valuesWithoutANamespaceMayBeThoseOfAnyRelease() {
    ObjectNode release =
        (ObjectNode)
            object(
                "HelmRelease",
                "{chart: {spec: {chart: mysql}}, valuesFrom: [{kind: ConfigMap, name: v}]}");
    release.withObjectProperty("metadata").put("namespace", "db");
    String values = "{apiVersion: v1, kind: ConfigMap, metadata: {name: v}, data: {a: %s}}";

    assertThat(
            skips(
                release + "\n" + Sample.yaml(values.formatted("b")),
                release + "\n" + Sample.yaml(values.formatted("c"))))
        .isEqualTo("unrendered");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Namespace                | {name: ledger-db}                                               | holder-deleted
          Namespace                | {name: other}                                                   | ''
          Namespace                | {name: ledger-db, annotations: {helm.sh/resource-policy: keep}} | ''
          CustomResourceDefinition | {name: mysqlfailovergroups.shipstream.io}                       | holder-deleted
          CustomResourceDefinition | {name: widgets.example.com}                                     | ''
          """)
  void aPruneOfWhatHoldsAGroupIsASkip(String kind, String metadata, String skip) {
    JsonNode holder =
        Sample.yaml("{apiVersion: v1, kind: %s, metadata: %s}".formatted(kind, metadata));

    assertThat(skips(holder, "", "--prune")).isEqualTo(skip);
    assertThat(skips(holder, holder, "--prune")).isEmpty();
    assertThat(skips(holder, "")).isEmpty();
  }

  private static JsonNode object(String kind, String spec) {
    return Sample.yaml(
        "{apiVersion: %s, kind: %s, metadata: {name: db}, spec: %s}"
            .formatted(TYPES.get(kind), kind, spec));
  }

  private String skips(Object before, Object after, String... flags) {
    Command brprep = Command.in(folder);
    Sample group = Sample.good(Generation.V1_8);
    List<String> call = new ArrayList<>(List.of(flags));
    call.add(brprep.save("new.json", group + "\n" + after));
    call.addAll(List.of("-o=json", "--from", brprep.save("old.json", group + "\n" + before)));
    return String.join(" ", brprep.run(call).json().get("unchecked").findValuesAsText("id"));
  }
}
