package io.brprep.internal.bloodraven.secrets;

import static io.brprep.testing.Sample.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.apply.ApplyFlags;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Secret;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretUpdateTest {
  private static final ObjectId ID = new ObjectId("ledger-db", "app");
  private static final ApplyFlags UNSTATED = new ApplyFlags.Unstated();
  private static final String PLAIN = "v1 Secret";
  private static final String SEALED = "bitnami.com/v1alpha1 SealedSecret";
  private static final String EXTERNAL = "external-secrets.io/v1 ExternalSecret";
  private static final String CERTIFICATE = "cert-manager.io/v1 Certificate";
  private static final Gap FORBIDDEN = new Gap(Gap.Cause.FORBIDDEN, "secrets", "forbidden");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          data: {a: b25l}            | stringData: {a: one}                    | []
          data: {a: b25l}            | data: {a: "b2\\n5l\\n"}                 | []
          data: {a: b25l}            | data: {a: b25l}, stringData: {a: two}   | [a]
          stringData: {a: one}       | stringData: {a: "one\\n"}               | [a]
          stringData: {a: one, b: x} | stringData: {a: one, c: x}              | [b, c]
          data: {a: b25l}            | data: {a: b25l}, metadata: {labels: {a: b}} | []
          """)
  void valuesAreComparedAsBytes(String old, String next, String changed) {
    SecretUpdate update = between(source(PLAIN, old), source(PLAIN, next));

    assertThat(update.changedKeys()).hasToString(changed);
    assertThat(update.doubt()).isEmpty();
  }

  @Test
  void anApplyKeepsTheKeysThatItNeverOwned() {
    String applied =
        "data: {a: b25l, b: b25l, c: b25l}, metadata: {managedFields: [{manager: gitops, operation:"
            + " Apply, fieldsV1: {'f:data': {'f:a': {}}, 'f:stringData': {'f:b': {}}}}]}";
    SecretSource next = source(PLAIN, "data: {d: b25l}");

    SecretUpdate update = live(next, Fact.known(Optional.of(source(PLAIN, applied).object())));

    assertThat(update.changedKeys()).containsExactly("a", "d");
    assertThat(after(update).keys()).containsExactlyInAnyOrder("b", "c", "d");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          data: {a: b25l}                  | data: {a: "hunter2!"}    | base64
          data: {a: b25l}                  | stringData: {a: 1234567} | no text
          data: {a: "hunter2!"}            | data: {a: b25l}          | stored value
          data: {a: b25l}, immutable: true | stringData: {a: hunter2} | immutable
          """)
  void whatTheServerRefusesIsInDoubtAndIsNotQuoted(String old, String next, String why) {
    SecretUpdate update = between(source(PLAIN, old), source(PLAIN, next));

    assertThat(update.doubt().orElseThrow().why()).contains(why);
    assertThat(update.toString()).doesNotContain("hunter2", "1234567");
  }

  @Test
  void withoutTheStoredSecretTheFileIsCheckedButNotCompared() {
    SecretSource next = source(PLAIN, "stringData: {a: one}");
    for (SecretUpdate update :
        List.of(
            live(next, Fact.unknown(FORBIDDEN)),
            SecretUpdate.of(next, StoredSecret.inFiles(next, Optional.empty()), UNSTATED))) {
      assertThat(update.doubt().orElseThrow().cause().isSkip()).isTrue();
      assertThat(after(update).keys()).containsExactly("a");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        PLAIN + "| stringData: {a: 'ENC[AES256_GCM,data:%s]'}",
        PLAIN + "| data: {a: %s}, sops: {version: 3.9.0}",
        SEALED + "| spec: {encryptedData: {a: %s}}",
        EXTERNAL + "| spec: {data: [{secretKey: a, remoteRef: {key: %s}}]}"
      })
  void whatCannotBeReadIsInDoubtOnlyIfItChanges(String type, String body) {
    SecretSource old = source(type, body.formatted("one"));

    assertThat(between(old, old).doubt()).isEmpty();
    assertThat(between(old, source(type, body.formatted("two"))).doubt()).isPresent();
    assertThat(between(source(PLAIN, "data: {}"), old).doubt()).isPresent();
    assertThat(between(old, source(PLAIN, "data: {}")).doubt()).isPresent();
  }

  @Test
  void theServersDefaultsDoNotChangeAnExternalSecret() {
    SecretSource file = source(EXTERNAL, "spec: {data: [{remoteRef: {key: k}}]}");
    SecretSource stored =
        source(
            EXTERNAL,
            "spec: {target: {creationPolicy: Owner}, data: [{remoteRef: {key: k, decodingStrategy:"
                + " None}}]}");

    assertThat(between(stored, file).doubt()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dnsNames: [b, a], duration: 24h0m0s, renewBefore: 1h               | []
          dnsNames: [a, b], duration: 24h, privateKey: {rotationPolicy: Never} | []
          dnsNames: [a], duration: 24h                                       | [tls.crt]
          dnsNames: [a, b], duration: 48h                                    | [tls.crt]
          dnsNames: [a, b], duration: 24h, issuerRef: {name: other}          | [tls.crt]
          dnsNames: [a, b], duration: 24h, keystores: {jks: {create: true}}  | [keystore]
          """)
  void aCertificateChangesItsSecretIfItIsIssuedAnew(String spec, String changed) {
    SecretUpdate update =
        between(
            source(CERTIFICATE, "spec: {dnsNames: [a, b], duration: 24h}"),
            source(CERTIFICATE, "spec: {" + spec + "}"));

    assertThat(update.changedKeys()).hasToString(changed);
    assertThat(update.doubt()).isEmpty();
    assertThat(after(update).certificate().orElseThrow().covers("a")).isTrue();
  }

  @Test
  void aMakerNamesItsSecretAndOutranksAPlaceholder() {
    SecretSource maker = source(CERTIFICATE, "spec: {secretName: app}");

    assertThat(source(EXTERNAL, "spec: {target: {name: other}}").secret().name())
        .isEqualTo("other");
    assertThat(SecretSource.bySecret(List.of(maker, source(PLAIN, "data: {}"))))
        .containsOnlyKeys(ID)
        .containsValue(maker);
  }

  private static SecretSource source(String type, String body) {
    JsonNode object = yaml("{apiVersion: %s, %s}".formatted(type.replace(" ", ", kind: "), body));
    return SecretSource.of(ID, object).orElseThrow();
  }

  private static SecretUpdate between(SecretSource old, SecretSource next) {
    return SecretUpdate.of(next, StoredSecret.inFiles(next, Optional.of(old)), UNSTATED);
  }

  private static SecretUpdate live(SecretSource next, Fact<Optional<JsonNode>> stored) {
    return SecretUpdate.of(next, StoredSecret.inCluster(next, stored), UNSTATED);
  }

  private static Secret after(SecretUpdate update) {
    return update.after().fold(secret -> secret, gap -> Optional.<Secret>empty()).orElseThrow();
  }
}
