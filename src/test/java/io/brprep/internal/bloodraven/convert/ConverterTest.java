package io.brprep.internal.bloodraven.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Resources;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.document.Documents;
import io.brprep.testing.Sample;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConverterTest {
  static final String OLD = Resources.text(ConverterTest.class, "every-field-1.6.yaml");
  static final String NEW = Resources.text(ConverterTest.class, "every-field-1.8.yaml");

  private static final String HEAD =
      "apiVersion: shipstream.io/v1alpha1\nkind: MysqlFailoverGroup\nmetadata: {name: ledger}\n";

  @Test
  void everyFieldIsRewrittenInPlace() {
    Converter.Result result = Converter.convert(OLD);

    assertThat(result.text()).isEqualTo(NEW);
    assertThat(decided(result))
        .containsExactly(
            "spec.dragonfly.image",
            "spec.backup.profiles[0].storage.s3.prefix",
            "spec.backup.profiles[0].verification.pointInTime.stopTime",
            "spec.initFromBackup",
            "spec.restoreInPlace");
  }

  @Test
  void aGroupWithTheNewFieldsIsLeftAlone() {
    for (String text : List.of(NEW, NEW.replace("v1beta1", "v1alpha1"))) {
      Converter.Result result = Converter.convert(text);

      assertThat(result.text()).isEqualTo(text);
      assertThat(result.groups()).singleElement().matches(group -> !group.rewritten());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {retentionPolicy: {maxAgeDays: 9}}            | {retention: {keepWithinDays: 9, keepLast: 1}} | false
          {retentionPolicy: {count: 2, minKeep: 0}}     | {retention: {keepLast: 2}}                    | false
          {retentionPolicy: {minKeep: 5, maxAgeDays: 9}} | {retention: {keepLast: 5, keepWithinDays: 9}} | false
          {retentionPolicy: {count: 2, maxAgeDays: 0, maxFailedKeep: 0}} | {retention: {keepLast: 2}}   | false
          {retention: 4, retentionPolicy: null}         | {retention: {keepLast: 4}}                    | false
          {retention: 0}                                | {retention: {keepLast: 0}}                    | true
          {retention: 4, retentionPolicy: {}}           | {retention: {keepLast: 0}}                    | true
          {retentionPolicy: {minKeep: 3, maxFailedKeep: 2}} | {retention: {keepFailed: 2, keepLast: 0}} | true
          {storage: {pvc: {claimName: '', size: 5000}}} | {storage: {pvc: {provisioned: {size: '5000'}}}} | false
          {storage: {pvc: {}}}                          | {storage: {pvc: {provisioned: {size: 10Gi}}}} | false
          {verification: {pointInTime: {}}}             | {verification: {ttlSecondsAfterFinished: 0}}  | false
          """)
  void aProfileKeepsItsMeaning(String old, String expected, boolean needsDecision) {
    Converter.Result result = Converter.convert(HEAD + "spec: {backup: {profiles: [" + old + "]}}");

    assertThat(tree(result.text()).at("/spec/backup/profiles/0")).isEqualTo(Sample.yaml(expected));
    assertThat(decided(result)).hasSize(needsDecision ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {secretName: dsn}                      | {} | spec.secretName
          {secretName: ''}                       | {} |
          {sidecarImage: 'mirror/sidecar:1.3.2'} | {} | spec.sidecarImage
          {sidecarResources: {limits: {cpu: 1}}} | {sidecar: {resources: {limits: {cpu: 1}}}} |
          {sidecar: {bloodravenAddress: ''}}     | {sidecar: {}} |
          {sites: [{lbIP: db.example.com}]}      | {sites: [{loadBalancerIP: db.example.com, serverID: 101}]} | spec.sites[0].loadBalancerIP
          {dragonfly: {maxMemoryMb: 0}}          | {dragonfly: {}} |
          {dragonfly: {snapshot: {s3Endpoint: s3}}} | {dragonfly: {snapshot: {s3EndpointURL: 'https://s3'}}} |
          {dns: {ttl: 5, ttlSeconds: 6}, cloneTimeout: 90} | {dns: {ttl: 5, ttlSeconds: 6}, cloneTimeout: 90s} |
          """)
  void aSpecKeepsItsMeaning(String old, String expected, String decision) {
    Converter.Result result = Converter.convert(HEAD + "spec: " + old);

    assertThat(tree(result.text()).get("spec")).isEqualTo(Sample.yaml(expected));
    assertThat(decided(result)).isEqualTo(decision == null ? List.of() : List.of(decision));
  }

  @ParameterizedTest
  @CsvSource({
    "2026-08-03T05:15:00, 2026-08-03T05:15:00Z",
    "2026-08-03T05:15:00.25+02:00, 2026-08-03T05:15:00+02:00",
    "yesterday, yesterday"
  })
  void aTimeGetsAZoneAndWholeSeconds(String old, String expected) {
    assertThat(Values.time(Sample.yaml(old)).asText()).isEqualTo(expected);
  }

  @Test
  void anOwnerAndARequestBelongToTheOldCluster() {
    Converter.Result result =
        Converter.convert(
            Sample.good(Generation.V1_6)
                .without("spec.backup")
                .with("metadata.ownerReferences", "[{kind: App, name: ledger, uid: a1}]")
                .with("metadata.annotations", "{bloodraven.shipstream.io/reclone-site: pdx}")
                .toString());

    assertThat(result.text()).doesNotContain("ownerReferences");
    assertThat(decided(result))
        .containsExactly(
            "metadata.ownerReferences",
            "metadata.annotations.bloodraven.shipstream.io/reclone-site");
  }

  @Test
  void anchorsAndMergesStayWhileTheyGiveTheRightValue() {
    String old =
        """
        spec:
          sidecarResources: &small {limits: {cpu: 1}}
          sites:
          - <<: &site
              role: primary-candidate
              storage: &disk {size: 5000}
            name: iad
            resources: *small
          - &pdx
            <<: *site
            name: pdx
            lbIP: 192.0.2.12
          - <<: *pdx
            name: dub
            role: dr-only
          backup:
            profiles:
            - storage: {pvc: *disk}
        """;

    assertThat(Converter.convert(HEAD + old).text())
        .endsWith(
            """
            spec:
              sidecar:
                resources: &small {limits: {cpu: 1}}
              sites:
              - <<: &site
                  role: PrimaryCandidate
                  storage: &disk {size: "5000"}
                name: iad
                resources: *small
                serverID: 101
              - &pdx
                <<: *site
                name: pdx
                loadBalancerIP: 192.0.2.12
                serverID: 102
              - <<: *pdx
                name: dub
                role: DisasterRecovery
                serverID: 103
              backup:
                profiles:
                - storage: {pvc: {provisioned: {size: "5000"}}}
            """);
  }

  @Test
  void theNeighboursInAListAndAStreamStay() {
    String other = "{apiVersion: v1,   kind: ConfigMap, data: {ttl: '1'}}  # as it is";
    String text =
        """
        ---
        %s
        --- # next
        kind: List
        items:
        - %s
        - apiVersion: shipstream.io/%s
          kind: MysqlFailoverGroup
          spec: {dns: {%s: 5}}
        ---
        # nothing
        """;

    for (String newline : List.of("\n", "\r\n")) {
      String old = text.formatted(other, other, "v1alpha1", "ttl").replace("\n", newline);
      assertThat(Converter.convert(old).text())
          .isEqualTo(text.formatted(other, other, "v1beta1", "ttlSeconds").replace("\n", newline));
    }
  }

  @Test
  void jsonKeepsItsIndentation() {
    String text =
        """
        {
        \t"apiVersion": "shipstream.io/%s",
        \t"kind": "MysqlFailoverGroupList",
        \t"items": [{
        \t\t"spec": {
        \t\t\t"updateStrategy": %s
        \t\t}
        \t}]
        }
        {"kind":"Secret","apiVersion":"v1"}
        """;

    assertThat(Converter.convert(text.formatted("v1alpha1", "\"Recreate\"")).text())
        .isEqualTo(text.formatted("v1beta1", "{\n\t\t\t\t\"type\": \"Recreate\"\n\t\t\t}"));
  }

  @Test
  void aTextThatWouldChangeItsMeaningIsRefused() {
    assertThatThrownBy(() -> Converter.convert(HEAD + "spec:\n  ? updateStrategy\n  : Recreate\n"))
        .isInstanceOf(UnusableException.class)
        .hasMessageContaining("cannot be edited in place");
  }

  private static List<String> decided(Converter.Result result) {
    return result.groups().get(0).decisions().stream()
        .map(decision -> decision.field().toString())
        .toList();
  }

  static JsonNode tree(String text) {
    return Documents.parse(text).get(0).root();
  }
}
