package io.brprep.internal.source.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Words;
import io.brprep.internal.output.OutputFormat;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import io.brprep.testing.Scenario;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole runs on plans in the documented format. {@link TerraformIT} has real ones. */
class TerraformPlanTest {
  private static final Sample GROUP =
      Sample.good(Generation.V1_8).with("spec.image", "mysql:9.7.1");
  private static final Sample BUMPED = GROUP.with("spec.image", "mysql:9.7.2");
  private static final String MANIFEST = "kubernetes_manifest";
  private static final String KUBECTL = "kubectl_manifest";

  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({"kubernetes_manifest,V1_6", "kubernetes_manifest,V1_8", "kubectl_manifest,V1_8"})
  void eachGroupIsComparedWithItsBefore(String type, Generation generation) {
    Sample group = Sample.good(generation);
    JsonNode bucket = Sample.yaml("{address: aws_s3_bucket.logs, type: aws_s3_bucket}");

    JsonNode report =
        json(
            resource(type, "update", group, group.with("spec.image", "mysql:9.7.9"), "{}"), bucket);

    assertThat(told(report)).isEqualTo("update draining spec.image");
    assertThat(report.get("outOfScope").findValuesAsText("kind")).containsExactly("aws_s3_bucket");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          no-op          | update null
          forget         | update null
          create         | create
          delete         | delete destructive
          delete, create | delete destructive
          create, delete | delete destructive
          """)
  void theActionsDecideWhatHappens(String actions, String expected) {
    boolean goes = actions.equals("delete") || actions.equals("forget");
    JsonNode report =
        json(
            resource(
                MANIFEST,
                actions,
                actions.equals("create") ? null : GROUP,
                goes ? null : GROUP,
                "{}"));

    assertThat(report.get("groups")).hasSize(1);
    assertThat(told(report)).startsWith(expected);
  }

  @Test
  void aGroupThatTakesThePlaceOfAForgottenOneIsCreated() {
    Sample other = GROUP.with("metadata.name", "other");

    assertThat(told(json(resource(MANIFEST, "create, forget", GROUP, other, "{}"))))
        .startsWith("create");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kubernetes_secret_v1_data | update         | {name: ledger-app, namespace: ledger-db} | 3
          kubernetes_secret_v1_data | no-op          | {name: ledger-app, namespace: ledger-db} | 0
          kubernetes_secret_v1_data | update         | {name: other, namespace: ledger-db}      | 0
          kubernetes_namespace_v1   | delete, create | {name: ledger-db}                        | 3
          kubernetes_namespace_v1   | update         | {name: ledger-db}                        | 0
          kubernetes_namespace_v1   | delete, create | {name: other}                            | 0
          """)
  void anotherResourceCanReachAGroupThatStays(
      String type, String actions, String metadata, int exitCode) {
    JsonNode other =
        Sample.yaml(
            "{address: a, type: %s, change: {actions: [%s], before: {metadata: [%3$s]}, after: {metadata: [%3$s]}}}"
                .formatted(type, actions, metadata));

    Command.Result result =
        run(plan(resource(MANIFEST, "no-op", GROUP, GROUP, "{}"), other), "--fail-on=draining");

    assertThat(result.exitCode()).as(result.toString()).isEqualTo(exitCode);
  }

  @Test
  void anotherToolsAnnotationsMeanNothingToTerraform() {
    String annotations =
        "{helm.sh/resource-policy: keep, kustomize.toolkit.fluxcd.io/reconcile: disabled}";
    Sample stored = GROUP.with("metadata.annotations", annotations);
    JsonNode secret =
        Sample.yaml(
            """
            {address: s, type: kubernetes_manifest, change: {actions: [delete], before: {manifest:
              {apiVersion: v1, kind: Secret,
               metadata: {name: ledger-app, namespace: ledger-db, annotations: %s}}}}}
            """
                .formatted(annotations));

    JsonNode report =
        json(
            resource(MANIFEST, "update", stored, stored.with("spec.image", "mysql:9.7.2"), "{}"),
            secret);

    assertThat(told(report)).isEqualTo("update draining spec.image secret/ledger-app");
    assertThat(report.at("/groups/0/apply/tool").asText()).isEqualTo("terraform");
  }

  @Test
  void aReplacementThatTheServerRefusesIsAReject() {
    JsonNode replacement =
        resource(MANIFEST, "delete, create", GROUP, GROUP.with("spec.imag", "x"), "{}");

    assertThat(run(plan(replacement)).exitCode()).isEqualTo(1);
  }

  @Test
  void aRenamedGroupIsOneDeletionAndOneCreate() {
    JsonNode report =
        json(
            resource(
                MANIFEST, "delete, create", GROUP, GROUP.with("metadata.name", "other"), "{}"));

    assertThat(report.get("groups").findValuesAsText("operation"))
        .containsExactly("delete", "create");
  }

  @ParameterizedTest
  @ValueSource(strings = {"update", "create"})
  void anUnknownValueIsASkipAndNoReject(String action) {
    String marks =
        "{after_unknown: {manifest: {spec: {sites: [{zone: true, loadBalancerIP: true}]}}}}";
    Sample after = GROUP.without("spec.sites.0.zone").without("spec.sites.0.loadBalancerIP");

    Command.Result result =
        run(
            plan(resource(MANIFEST, action, action.equals("create") ? null : GROUP, after, marks)),
            "--fail-on=defect");

    assertThat(result.exitCode()).isEqualTo(3);
    assertThat(result.out())
        .contains("SKIP terraform", "spec.sites[0].zone")
        .doesNotContain("REJECT", "WARN", "no change");
  }

  @Test
  void anUnknownValueHidesNoOtherFault() {
    Sample after = GROUP.without("spec.sites.0.zone").with("spec.sites.1.role", "ReadOnly");
    String marks = "{after_unknown: {manifest: {spec: {sites: [{zone: true}]}}}}";

    assertThat(
            json(resource(MANIFEST, "create", null, after, marks))
                .at("/groups/0/findings")
                .findValuesAsText("id"))
        .contains("two-candidates");
  }

  @Test
  void aBodyThatIsNotKnownMayBeAGroup() {
    String marks = "{after: {}, after_unknown: {yaml_body: true}}";

    assertThat(told(json(resource(KUBECTL, "update", GROUP, null, marks))))
        .isEqualTo("update null SKIP");
    assertThat(
            json(
                    resource(KUBECTL, "no-op", GROUP, GROUP, "{}"),
                    resource(KUBECTL, "create", null, null, marks))
                .get("unchecked")
                .findValuesAsText("id"))
        .containsExactly("terraform");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kubernetes_manifest | {manifest: true}
          kubernetes_manifest | {manifest: {spec: {image: true, dns: true, mysqlConf: {wait_timeout: true}}}}
          kubectl_manifest    | {yaml_body: true}
          """)
  void noFormatShowsASensitiveValue(String type, String marks) {
    Sample before =
        GROUP
            .with("spec.image", "example.com/x73519:9.7.1")
            .with("spec.dns.hostname", "x73519.example.com")
            .with("spec.dns.ttlSeconds", "73519")
            .with("spec.mysqlConf", "{wait_timeout: '73519'}");
    Sample after =
        before
            .with("spec.mysqlConf.wait_timeout", "73519h")
            .with("spec.image", "example.com/x73519:9.7.2");
    String sensitive = "{before_sensitive: %1$s, after_sensitive: %1$s}".formatted(marks);
    JsonNode update = resource(type, "update", before, after, sensitive);

    for (JsonNode change : List.of(update, resource(type, "delete", before, null, sensitive))) {
      for (OutputFormat format : OutputFormat.values()) {
        assertThat(run(plan(change), "-o=" + Words.id(format)).toString()).doesNotContain("73519");
      }
    }
    assertThat(told(json(update)))
        .isEqualTo("update draining spec.image spec.mysqlConf.wait_timeout SKIP");
    assertThat(json(update).at("/groups/0/findings").findValuesAsText("severity"))
        .doesNotContain("reject", "defect");
    Command.Result same =
        run(plan(resource(type, "no-op", before, before, sensitive)), "--fail-on=defect,in_place");
    assertThat(same.exitCode()).as("%s", same).isZero();
  }

  @Test
  void theProviderThatShowsItsBodyHidesOnlyItsSensitiveFields() {
    ObjectNode change =
        resource(
            KUBECTL,
            "update",
            GROUP,
            BUMPED.with("spec.dns.hostname", "x73519.example.com"),
            "{after_sensitive: {yaml_body: true}}");
    change
        .withObject("/change/after")
        .put("yaml_body_parsed", "...")
        .putArray("sensitive_fields")
        .add("spec.dns");

    assertThat(run(plan(change)).out())
        .contains("mysql:9.7.1 -> mysql:9.7.2")
        .doesNotContain("73519");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          update | {password: b} | {}               | update draining secret/ledger-app
          update | {}            | {password: true} | update null SKIP
          no-op  | {password: a} | {}               | update null
          """)
  void aSecretOfThePlanRollsItsGroup(String action, String data, String unknown, String expected) {
    String side = "{metadata: [{name: ledger-app, namespace: ledger-db}], data: %s}";
    JsonNode secret =
        Sample.yaml(
            "{address: s, type: kubernetes_secret_v1, change: {actions: [%s], before: %s, after: %s, after_unknown: {data: %s}}}"
                .formatted(action, side.formatted("{password: a}"), side.formatted(data), unknown));

    assertThat(told(json(resource(MANIFEST, "no-op", GROUP, GROUP, "{}"), secret)))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "update, false, update null SKIP",
    "no-op, false, update null",
    "update, true, update null"
  })
  void aSecretOfAnotherPlanIsADoubtUnlessThisPlanHasItsOwn(
      String action, boolean hasOwn, String expected) {
    String secret =
        """
        {address: s, type: kubernetes_secret_v1, change: {actions: [%s],
          before: {metadata: [{name: ledger-app, namespace: ledger-db}], data: {password: a}},
          after: {metadata: [{name: ledger-app, namespace: ledger-db}], data: {password: %s}}}}
        """;
    JsonNode group = resource(MANIFEST, "no-op", GROUP, GROUP, "{}");
    ObjectNode first =
        hasOwn ? plan(group, Sample.yaml(secret.formatted("no-op", "a"))) : plan(group);
    String other =
        Command.in(folder).save("other.json", plan(Sample.yaml(secret.formatted(action, "b"))));

    assertThat(told(run(first, other, "-o=json").json())).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"update, values, 3", "no-op, values, 0", "update, other, 0"})
  void changedValuesOfAnUneditedReleaseAreASkip(String action, String name, int exitCode) {
    Sample release =
        GROUP
            .with("apiVersion", "helm.toolkit.fluxcd.io/v2")
            .with("kind", "HelmRelease")
            .with(
                "spec",
                "{chart: {spec: {chart: mysql}}, valuesFrom: [{kind: ConfigMap, name: values}]}");
    JsonNode values =
        Sample.yaml(
            "{address: v, type: kubernetes_config_map_v1, change: {actions: [%s], before: %2$s, after: %2$s}}"
                .formatted(action, "{metadata: [{name: " + name + ", namespace: ledger-db}]}"));

    Command.Result result =
        run(
            plan(
                resource(MANIFEST, "no-op", GROUP, GROUP, "{}"),
                resource(KUBECTL, "no-op", release, release, "{}"),
                values),
            "--fail-on=draining");

    assertThat(result.exitCode()).as(result.toString()).isEqualTo(exitCode);
  }

  @ParameterizedTest
  @CsvSource({"update, mysql, 3", "no-op, mysql, 0", "update, nginx, 0"})
  void aChangedReleaseOfMysqlIsASkip(String action, String chart, int exitCode) {
    JsonNode release =
        Sample.yaml(
            "{address: r, type: helm_release, change: {actions: [%s], before: {chart: %2$s}, after: {chart: %2$s}}}"
                .formatted(action, chart));

    assertThat(
            run(plan(resource(MANIFEST, "no-op", GROUP, GROUP, "{}"), release), "--fail-on=defect")
                .exitCode())
        .isEqualTo(exitCode);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"format_version": "1.0", "values": {}}                             | state
          {"format_version": "1.0"}                                           | state
          {"version": 4, "terraform_version": "1.9.8", "resources": []}       | state
          {"format_version": "1.2", "errored": true, "resource_changes": []}  | errored
          {"format_version": "2.0", "resource_changes": []}                   | 2.0
          {"@module": "terraform.ui", "type": "version"}                      | log
          {"format_version": "1.2", "errored": false}                         | no MysqlFailoverGroup
          """)
  void whatIsNoPlanIsAnError(String text, String cause) {
    Command.Result result = run(text);

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains(cause);
  }

  @Test
  void anUnknownActionOrASecondStoredSideIsAnError() {
    String stored = Command.in(folder).save("old.json", GROUP);

    assertThat(run(plan(resource(MANIFEST, "melt", GROUP, GROUP, "{}"))).err()).contains("melt");
    assertThat(run(plan(resource(MANIFEST, "update", GROUP, BUMPED, "{}")), "--from", stored).err())
        .contains("holds both sides");
  }

  @Test
  void aLongPlanIsReadLikeAShortOne() {
    ObjectNode plan = plan(resource(MANIFEST, "update", GROUP, BUMPED, "{}"));
    plan.putObject("prior_state").put("padding", "x".repeat(1 << 20));

    assertThat(told(run(plan, "-o=json").json())).isEqualTo("update draining spec.image");
  }

  @ParameterizedTest
  @CsvSource({"delete, secret-missing", "forget, none"})
  void aSecretThatThePlanDeletesIsMissingInTheClusterToo(String action, String findings) {
    String plan =
        "{format_version: '1.2', resource_changes: [{address: s, type: kubernetes_secret_v1, change: {actions: [%s], before: {metadata: [{name: ledger-app, namespace: ledger-db}], data: {username: ledger, password: a}}}}]}"
            .formatted(action);

    Scenario.expect("=>; beside " + plan, scenario -> Scenario.findings(scenario.live()), findings);
  }

  private static ObjectNode resource(
      String type, String actions, @Nullable Sample before, @Nullable Sample after, String more) {
    var resource =
        (ObjectNode)
            Sample.yaml(
                "{address: %1$s.db, mode: managed, type: %1$s, change: {actions: [%2$s]}}"
                    .formatted(type, actions));
    ObjectNode change = resource.withObjectProperty("change");
    change.set("before", attributes(type, before));
    change.set("after", attributes(type, after));
    change.setAll((ObjectNode) Sample.yaml(more));
    return resource;
  }

  private static JsonNode attributes(String type, @Nullable Sample group) {
    ObjectNode attributes = JsonNodeFactory.instance.objectNode();
    if (group == null) {
      return attributes.nullNode();
    }
    JsonNode tree = Sample.yaml(group.toString());
    return type.equals(KUBECTL)
        ? attributes.put("yaml_body", group.toString())
        : attributes.<ObjectNode>set("manifest", tree).set("object", tree);
  }

  private static ObjectNode plan(JsonNode... changes) {
    ObjectNode plan = JsonNodeFactory.instance.objectNode().put("format_version", "1.2");
    plan.putArray("resource_changes").addAll(List.of(changes));
    return plan;
  }

  /** The first group's operation, class and changed fields, and whether it has a SKIP. */
  private static String told(JsonNode report) {
    JsonNode group = report.at("/groups/0");
    List<String> words =
        new ArrayList<>(
            List.of(group.get("operation").asText(), group.at("/change/class").asText()));
    words.addAll(group.at("/change/fields").findValuesAsText("field"));
    if (group.get("unchecked").findValuesAsText("id").stream()
        .anyMatch(Set.of("terraform", "secrets")::contains)) {
      words.add("SKIP");
    }
    return String.join(" ", words);
  }

  private JsonNode json(JsonNode... changes) {
    return run(plan(changes), "-o=json").json();
  }

  private Command.Result run(Object plan, String... flags) {
    Command brprep = Command.in(folder);
    return brprep.run(
        Stream.concat(Stream.of(brprep.save("plan.json", plan)), Stream.of(flags)).toList());
  }
}
