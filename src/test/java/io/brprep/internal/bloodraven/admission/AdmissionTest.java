package io.brprep.internal.bloodraven.admission;

import static io.brprep.internal.bloodraven.release.Generation.V1_6;
import static io.brprep.internal.bloodraven.release.Generation.V1_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.admission.crd.SuppliedDefinition;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.document.Documents;
import io.brprep.testing.Definitions;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The words and order of refusals. {@link DifferentialIT} holds the verdicts to a server's. */
class AdmissionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          V1_8 | spec/failoverColdown: 5m          | spec.failoverColdown: unknown field; did you mean failoverCooldown?
          V1_8 | metadata/lables: {}               | metadata.lables: unknown field; did you mean labels?
          V1_8 | spec/comment: null                | spec.comment: unknown field
          V1_8 | spec/sites/0/lbIP: 192.0.2.1      | spec.sites[0].lbIP: unknown field; this generation has loadBalancerIP instead
          V1_6 | spec/dns/ttlSeconds: 5            | spec.dns.ttlSeconds: unknown field; this generation has ttl instead
          V1_6 | apiVersion: shipstream.io/v1beta1 | apiVersion: operator 1.6 does not serve shipstream.io/v1beta1, only v1alpha1
          V1_6 | spec/mysqlConf/log_bin: ON        | spec.mysqlConf.log_bin: must be a string, not true
          V1_6 | spec/dns: null                    | spec.dns: is required
          V1_8 | spec/pollInterval: 1d             | spec.pollInterval: "1d" is not a duration
          V1_8 | spec/pollInterval: 301s           | spec.pollInterval: must be between 1s and 5m, not 301s
          V1_8 | spec/sites/1/serverID: 11         | spec.sites[1].serverID: 11 is used twice
          V1_8 | spec/sites/3/name: iad            | spec.sites[].name must be unique
          V1_8 | spec/credentials: null            | spec.credentials: must be set
          V1_8 | spec/sidecar/peerCheckInterval: 0s| sidecar.peerCheckInterval must be at least 1s
          """)
  void oneFaultIsOneLine(Generation generation, String edit, String message) {
    assertThat(create(bundled(generation), edited(generation, edit)))
        .extracting(Finding::message)
        .containsExactly(message);
  }

  @ParameterizedTest
  @EnumSource(Generation.class)
  void theNineComeFirstInTheirOrderAndOnceEach(Generation generation) {
    ObjectNode group =
        edited(
            generation,
            """
            spec/typo: 1
            spec/failureThreshold: 0
            spec/sidecar: {leaseTimeout: 1s, peerCheckInterval: 500ms}
            spec/splitBrainPolicy/sitePriorities: [lhr, fra]
            spec/sites/0/taintNodeSelector: null
            spec/sites/1/taintNodeSelector: null
            spec/sites/3/name: dub
            """);

    for (Admission admission :
        List.of(bundled(generation), supplied(Definitions.crdWithRules(generation)))) {
      assertThat(create(admission, group))
          .extracting(finding -> finding.rule().id())
          .containsExactly(
              "site-names",
              "site-priorities",
              "site-fields",
              "peer-interval",
              "lease-minimum",
              "lease-ratio",
              "unknown-field",
              "invalid-value");
    }
  }

  @Test
  void oneOfTheNineThatASuppliedDefinitionLacksIsNoRefusal() {
    ObjectNode group = edited(V1_8, "spec/sidecar/leaseTimeout: 10s");

    assertThat(create(bundled(V1_8), group))
        .extracting(Finding::rule)
        .containsExactly(Rule.LEASE_RATIO);
    assertThat(create(supplied(Definitions.crd(V1_8)), group)).isEmpty();
  }

  @Test
  void coreAdmissionIsTheNineAlone() {
    ObjectNode group = edited(V1_6, "{spec/dns: null, spec/notes: draft, spec/secretName: dsn}");

    assertThat(
            bundled(V1_6).judgeCore(request(bundled(V1_6), group, Optional.empty())).rejections())
        .extracting(Finding::rule)
        .containsExactly(Rule.CREDENTIALS_MODE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          spec/sites/3/name: lhr                  | spec.sites: site reader cannot be removed or renamed
          spec/sites/1/zone: us-west-2b           | spec.sites[1].zone: cannot change from "us-west-2a"
          spec/sites/0/storage/size: 200G         | spec.sites[0].storage.size: cannot shrink from 200Gi
          spec/initFromBackup: null               | spec.initFromBackup: cannot be added, changed or removed once the group exists
          spec/encryptionAtRest/enabled: false    | spec.encryptionAtRest.enabled: cannot be turned off
          spec/backup/profiles/0/encryption: null | spec.backup.profiles[0].encryption: cannot change while PITR archives to the same place
          """)
  void anUpdateIsRefusedWhatACreateIsNot(String edit, String message) {
    ObjectNode group = edited(V1_8, edit);

    assertThat(create(bundled(V1_8), group)).isEmpty();
    assertThat(update(Definitions.richGroup(V1_8), group).rejections())
        .extracting(Finding::message)
        .containsExactly(message);
  }

  @Test
  void aStoredFaultIsForgivenUntilItsPlaceChanges() {
    String fault = "spec/sites/1/serverID: 11\n";
    ObjectNode stored = edited(V1_8, fault);

    assertThat(update(stored, edited(V1_8, fault + "metadata/labels: {}")).rejections()).isEmpty();
    assertThat(update(stored, edited(V1_8, fault + "spec/image: mysql:9.8")).rejections())
        .extracting(Finding::rule)
        .containsExactly(Rule.DUPLICATE_ENTRY);
  }

  @ParameterizedTest
  @CsvSource({
    "spec/pollInterval: 2sec, WRONG_TYPE",
    "spec/initFromBackup/pointInTime/stopTime: 2026-03-01t02:00:00z, UPDATE_FORBIDDEN"
  })
  void aStoredValueThatARuleCannotParseIsNotForgiven(String edit, Rule rule) {
    ObjectNode group = edited(V1_8, edit);

    assertThat(update(group, group).rejections()).extracting(Finding::rule).containsExactly(rule);
  }

  @Test
  void aStoredValueOfTheWrongTypeIsSkippedAloud() {
    ObjectNode group = edited(V1_8, "spec/encryptionAtRest/keyring: none");

    assertThat(update(group, group).unchecked())
        .singleElement()
        .matches(Unchecked::isSkip)
        .matches(skip -> skip.reason().endsWith("(spec.encryptionAtRest.keyring)"));
  }

  @Test
  void withoutAStoredGroupTheUpdateRulesAreUnchecked() {
    ObjectNode group = Definitions.richGroup(V1_8);
    var offline =
        new Admission.Request(
            group, bundled(V1_8).defaulted(group), Fact.unknown(Gap.offline("the stored group")));

    assertThat(bundled(V1_8).judge(offline).unchecked())
        .extracting(Unchecked::id)
        .containsExactly("update-rules");
  }

  /** The valid group with some values set, given as a YAML map from their paths. */
  private static ObjectNode edited(Generation generation, String edits) {
    ObjectNode group = Definitions.richGroup(generation);
    Documents.parse(edits)
        .get(0)
        .root()
        .forEachEntry(
            (path, value) -> {
              int slash = ("/" + path).lastIndexOf('/');
              ((ObjectNode) group.at(("/" + path).substring(0, slash)))
                  .set(path.substring(slash), value);
            });
    return group;
  }

  private static Admission bundled(Generation generation) {
    return new Admission(Bundled.definition(generation.release()));
  }

  private static Admission supplied(JsonNode crd) {
    return new Admission(SuppliedDefinition.read("crd.yaml", crd));
  }

  private static List<Finding> create(Admission admission, JsonNode group) {
    return admission.judge(request(admission, group, Optional.empty())).rejections();
  }

  private static Admission.Verdict update(JsonNode stored, JsonNode group) {
    return bundled(V1_8).judge(request(bundled(V1_8), group, Optional.of(stored)));
  }

  private static Admission.Request request(
      Admission admission, JsonNode group, Optional<JsonNode> stored) {
    return new Admission.Request(group, admission.defaulted(group), Fact.known(stored));
  }
}
