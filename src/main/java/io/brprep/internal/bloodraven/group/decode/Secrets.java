package io.brprep.internal.bloodraven.group.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.google.common.collect.Maps;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.Secret;
import io.brprep.internal.kubernetes.values.Pem;
import io.brprep.internal.kubernetes.values.TlsFiles;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reduces a Secret to its keys and to the results of judging its values. It keeps no value. */
public final class Secrets {
  private static final int DNS_NAME = 2;
  private static final String WORKED_OUT = "workedOut";

  private Secrets() {}

  public static Secret from(JsonNode object) {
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
    Cursor root = Cursor.at(object);
    Map<String, byte[]> values = new HashMap<>();
    root.field("data").textMap().forEach((key, base64) -> values.put(key, decode(base64)));
    // Only a manifest has stringData; the server stores it as data.
    root.field("stringData")
        .textMap()
        .forEach((key, text) -> values.put(key, text.getBytes(UTF_8)));
    return new Secret(
        Set.copyOf(values.keySet()),
        Set.copyOf(Maps.filterValues(values, value -> value.length == 0).keySet()),
        Optional.ofNullable(values.get("tls.crt")).flatMap(Secrets::certificate),
        tlsFiles(values),
        Secret.REPLICATION_PASSWORD_KEYS.stream()
            .filter(
                key ->
                    values.getOrDefault(key, new byte[0]).length
                        > Secret.LONGEST_REPLICATION_PASSWORD)
            .collect(Collectors.toUnmodifiableSet()),
        WriteTimes.of(root, "data", "stringData"),
        root.get("metadata.annotations").field("cert-manager.io/certificate-name").text());
  }

  /**
   * The server stores only base64. Anything else stands for itself, and so is at least not empty.
   */
  private static byte[] decode(String base64) {
    try {
      return Base64.getMimeDecoder().decode(base64);
    } catch (IllegalArgumentException notBase64) {
      return base64.getBytes(UTF_8);
    }
  }

  private static TlsFiles tlsFiles(Map<String, byte[]> values) {
    byte[] authorities = values.get("ca.crt");
    byte[] certificate = values.get("tls.crt");
    byte[] key = values.get("tls.key");
    if (authorities == null || certificate == null || key == null) {
      return TlsFiles.NOT_COMPARED;
    }
    return TlsFiles.compare(authorities, certificate, key);
  }

  private static Optional<Secret.Certificate> certificate(byte[] file) {
    List<X509Certificate> chain = Pem.certificates(file);
    if (chain.isEmpty()) {
      return Optional.empty();
    }
    X509Certificate leaf = chain.get(0);
    try {
      List<String> names =
          Stream.ofNullable(leaf.getSubjectAlternativeNames())
              .flatMap(Collection::stream)
              .filter(name -> name.get(0).equals(DNS_NAME))
              .map(name -> name.get(1).toString())
              .toList();
      return Optional.of(
          new Secret.Certificate(
              names, leaf.getNotBefore().toInstant(), leaf.getNotAfter().toInstant()));
    } catch (CertificateParsingException unreadable) {
      return Optional.empty();
    }
  }
}
