package io.brprep.internal.source.recording;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.document.Documents;
import io.brprep.testing.Sample;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RedactorTest {
  private static final String MARKER = "never-record-this";

  /** What any object may carry that brprep has no use for, whatever its kind. */
  private static final String PLANTED =
      """
      metadata:
        name: planted
        namespace: shop
        labels: {app.kubernetes.io/managed-by: %s}
        generateName: MARKER
        annotations: {note: MARKER, kubectl.kubernetes.io/last-applied-configuration: MARKER}
        managedFields: [{manager: MARKER}]
        ownerReferences: [{kind: Job, name: nightly, uid: MARKER}]
      data: {password: bmV2ZXItcmVjb3JkLXRoaXM=}
      stringData: {token: MARKER}
      parameters: {key: MARKER}
      secrets: [{name: MARKER}]
      spec: &spec
        unknown: MARKER
        providerID: MARKER
        imagePullSecrets: [{name: MARKER}]
        csi: {driver: disk, volumeHandle: MARKER, volumeAttributes: {key: MARKER}}
        conversion: {webhook: {clientConfig: {caBundle: MARKER}}}
        keystores: {jks: {create: true, password: MARKER}}
        secretTemplate: {annotations: {note: MARKER}}
        endpoints: [{dnsName: db, providerSpecific: [{value: MARKER}]}]
        volumes: [{name: v, iscsi: {iqn: MARKER}}, {name: w, csi: {volumeAttributes: {key: MARKER}}}]
        containers: &containers
        - name: mysql
          args: [MARKER]
          command: [MARKER]
          env: [{name: KEY, value: MARKER}]
          livenessProbe: {httpGet: {httpHeaders: [{name: X, value: MARKER}]}}
        initContainers: *containers
        template:
          metadata: {annotations: {note: MARKER}}
          spec: {containers: *containers}
      status:
        unknown: MARKER
        podIP: MARKER
        containerStatuses: [{name: mysql, imageID: MARKER, state: {terminated: {message: MARKER}}}]
      """
          .replace("MARKER", MARKER);

  @Test
  void everyResourceIsKeptOrKnownNotToBe() {
    assertThat(Resource.values())
        .filteredOn(resource -> KeptFields.of(resource).isEmpty())
        .as("resources that have no row in KeptFields")
        .containsExactlyInAnyOrderElementsOf(KeptFields.NEVER_KEPT);
  }

  static Stream<Resource> keptInPart() {
    return Stream.of(Resource.values())
        .filter(resource -> resource != Resource.GROUPS && KeptFields.of(resource).isPresent());
  }

  @ParameterizedTest
  @MethodSource("keptInPart")
  void noOtherFieldIsKept(Resource resource) {
    for (String manager : List.of("bloodraven", "helm")) {
      assertThat(redacted(new Redactor(), resource, PLANTED.formatted(manager)))
          .contains("planted")
          .doesNotContain(MARKER, "bmV2ZXIt");
    }
  }

  @Test
  void ofANeighbourOnlyWhatGroupsCanShareIsKept() {
    assertThat(Redactor.neighbour(Sample.yaml(PLANTED.formatted("helm"))).toString())
        .contains("planted")
        .doesNotContain(MARKER);
  }

  @Test
  void aGroupAndItsPodKeepWhatTheSpecStatesButNoSecretValue() {
    String exporter =
        """
        {name: exporter, args: [--password=MARKER, --port=9104], env: [
          {name: DSN, value: MARKER}, {name: DB, value: "mysql://app:MARKER@db/app"},
          {name: PW, valueFrom: {secretKeyRef: {name: login, key: pw}}}]}
        """;
    String group =
        """
        metadata:
          annotations:
            kubectl.kubernetes.io/last-applied-configuration: >-
              {"spec": {"mysqlConf": {"ldap_pwd": "MARKER", "applied": "1"}}}
            bloodraven.shipstream.io/credential-hash: MARKER
        spec:
          license: MARKER
          mysqlConf: {ldap_pwd: MARKER, max_connections: "900"}
          podAnnotations: {team: payments, api-token: MARKER}
          extraContainers: [%s]
        status: {encryption: {sites: [{keyringDigest: MARKER}]}}
        """;
    String pod =
        """
        metadata:
          labels: {app.kubernetes.io/managed-by: bloodraven}
          annotations: {team: payments, api-token: MARKER, note: MARKER}
        spec: {containers: [%s, {name: injected, args: [MARKER]}]}
        """;
    var redactor = new Redactor();

    assertThat(redacted(redactor, Resource.GROUPS, group.formatted(exporter)))
        .contains("900", "applied\\\":", "login")
        .doesNotContain(MARKER);
    assertThat(redacted(redactor, Resource.PODS, pod.formatted(exporter)))
        .contains("payments", "--port=9104", "login", "injected")
        .doesNotContain(MARKER);
  }

  @Test
  void aLongAnnotationOfAGroupIsNotKept() {
    String group = "metadata: {annotations: {team: payments, example.com/applied: %s}}";

    assertThat(redacted(new Redactor(), Resource.GROUPS, group.formatted(MARKER.repeat(20))))
        .contains("payments")
        .doesNotContain(MARKER);
  }

  private static String redacted(Redactor redactor, Resource resource, String yaml) {
    JsonNode object = Documents.parse(yaml.replace("MARKER", MARKER)).get(0).root();
    return SecretSummaries.toJson(redactor.redact(resource, object)).toString();
  }
}
