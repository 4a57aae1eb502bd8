package io.brprep.internal.bloodraven.group.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.google.common.primitives.Ints;
import io.brprep.internal.bloodraven.group.BackupRun;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.Lease;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Secret;
import io.brprep.internal.kubernetes.objects.StorageClass;
import java.io.ByteArrayInputStream;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reduces the objects that a group depends on. */
public final class Surroundings {
  private static final int DNS_NAME = 2;

  private static final String WORKED_OUT = "workedOut";

  private Surroundings() {}

  /** Keeps the keys and the certificate's public facts, and none of the values. */
  public static Secret secret(JsonNode object) {
    return inPlaceOfValues(object).orElseGet(() -> fromValues(object));
  }

  /**
   * A Secret's object that has what was worked out from its values, and none of them. The result is
   * held as a Java object, which no file can imitate.
   */
  public static JsonNode withoutValues(ObjectNode identity, Secret secret) {
    return identity.deepCopy().putPOJO(WORKED_OUT, secret);
  }

  /** Empty unless the object was made by {@link #withoutValues}. */
  public static Optional<Secret> inPlaceOfValues(JsonNode object) {
    return object.path(WORKED_OUT) instanceof POJONode node
            && node.getPojo() instanceof Secret secret
        ? Optional.of(secret)
        : Optional.empty();
  }

  private static Secret fromValues(JsonNode object) {
    Map<String, String> data = Cursor.at(object).field("data").textMap();
    // Only a manifest has stringData; the server stores it as data.
    Cursor.at(object)
        .field("stringData")
        .textMap()
        .forEach(
            (key, text) -> data.put(key, Base64.getEncoder().encodeToString(text.getBytes(UTF_8))));
    return new Secret(
        Set.copyOf(data.keySet()),
        data.keySet().stream()
            .filter(key -> "".equals(data.get(key)))
            .collect(Collectors.toUnmodifiableSet()),
        Optional.ofNullable(data.get("tls.crt")).flatMap(Surroundings::certificate),
        WriteTimes.of(Cursor.at(object), "data", "stringData"),
        Cursor.at(object)
            .get("metadata.annotations")
            .field("cert-manager.io/certificate-name")
            .text());
  }

  private static Optional<Secret.Certificate> certificate(String base64) {
    try {
      // A bundle may begin with a key or with text; the JDK would take any PEM block for the leaf.
      String pem = new String(Base64.getMimeDecoder().decode(base64), UTF_8);
      byte[] leaf =
          pem.substring(Math.max(0, pem.indexOf("-----BEGIN CERTIFICATE-----"))).getBytes(UTF_8);
      var certificate =
          (X509Certificate)
              CertificateFactory.getInstance("X.509")
                  .generateCertificate(new ByteArrayInputStream(leaf));
      List<String> names =
          Stream.ofNullable(certificate.getSubjectAlternativeNames())
              .flatMap(Collection::stream)
              .filter(name -> name.get(0).equals(DNS_NAME))
              .map(name -> name.get(1).toString())
              .toList();
      return Optional.of(
          new Secret.Certificate(
              names,
              certificate.getNotBefore().toInstant(),
              certificate.getNotAfter().toInstant()));
    } catch (CertificateException | IllegalArgumentException unreadable) {
      return Optional.empty();
    }
  }

  public static StorageClass storageClass(JsonNode object) {
    Cursor root = Cursor.at(object);
    Cursor annotations = root.get("metadata.annotations");
    return new StorageClass(
        root.get("metadata.name").textOrEmpty(),
        annotations.field("storageclass.kubernetes.io/is-default-class").is("true")
            || annotations.field("storageclass.beta.kubernetes.io/is-default-class").is("true"),
        root.field("reclaimPolicy").is("Retain"),
        root.field("volumeBindingMode").is("WaitForFirstConsumer"),
        root.field("allowVolumeExpansion").isTrue());
  }

  public static Lease lease(JsonNode object) {
    Cursor root = Cursor.at(object);
    Optional<Instant> renewed =
        root.get("spec.renewTime").time().or(() -> root.get("spec.acquireTime").time());
    return new Lease(
        ObjectId.of(object),
        root.get("metadata.ownerReferences").items().stream()
            .findFirst()
            .map(owner -> owner.field("name").textOrEmpty())
            .orElse(""),
        Set.copyOf(root.get("metadata.labels").textMap().values()),
        renewed.flatMap(
            time ->
                root.get("spec.leaseDurationSeconds")
                    .integer()
                    .map(Ints::saturatedCast)
                    .map(time::plusSeconds)));
  }

  public static BackupRun backupRun(JsonNode object) {
    Cursor root = Cursor.at(object);
    Cursor status = root.field("status");
    Cursor artifact = status.field("artifactStorage");
    boolean unready =
        status.field("conditions").items().stream()
            .anyMatch(
                condition ->
                    condition.field("type").is("Ready")
                        && (condition.field("status").is("False")
                            || condition.field("status").isFalse()));
    return new BackupRun(
        ObjectId.of(object),
        root.get("metadata.uid").textOrEmpty(),
        root.get("spec.failoverGroupRef.name").textOrEmpty(),
        root.get("spec.profileName").textOrEmpty(),
        status.field("phase").textOrEmpty(),
        status.field("phase").is("Succeeded")
            && !root.has("metadata.deletionTimestamp")
            && !unready,
        root.get("metadata.creationTimestamp").time(),
        status.field("completionTime").time(),
        status.field("failoverGroupUID").text(),
        artifact.field("type").text().or(() -> status.field("storageType").text()),
        artifact.field("bucket").text(),
        artifact.field("endpointURL").text());
  }

  /** The verification, if it succeeded. */
  public static Optional<BackupRun.Verification> verification(JsonNode object) {
    Cursor root = Cursor.at(object);
    return root.get("status.backupRef.name")
        .text()
        .filter(dump -> root.get("status.phase").is("Succeeded"))
        .map(
            dump ->
                new BackupRun.Verification(
                    ObjectId.of(object),
                    root.get("spec.failoverGroupRef.name").textOrEmpty(),
                    dump,
                    root.get("status.backupRef.uid").text()));
  }
}
