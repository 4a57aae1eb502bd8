package io.brprep.internal.pipeline.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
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
          "HelmRelease", "helm.toolkit.fluxcd.io/v2",
          "OCIRepository", "source.toolkit.fluxcd.io/v1",
          "Application", "argoproj.io/v1alpha1",
          "Deployment", "apps/v1");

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
