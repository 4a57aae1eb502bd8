package io.brprep.internal.bloodraven.secrets;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An object that is a Secret, or from which a controller makes one.
 *
 * @param id the object's own
 */
public record SecretSource(Kind kind, ObjectId id, JsonNode object) {
  /** The forms in which a Secret is delivered. */
  public enum Kind {
    PLAIN("Secret"),
    SOPS("SOPS file"),
    SEALED("SealedSecret"),
    EXTERNAL("ExternalSecret"),
    CERTIFICATE("Certificate");

    private final String noun;

    Kind(String noun) {
      this.noun = noun;
    }

    String noun() {
      return noun;
    }
  }

  /** The object as a source, if it is one. */
  public static Optional<SecretSource> of(ObjectId id, JsonNode object) {
    return kindOf(object).map(kind -> new SecretSource(kind, id, object));
  }

  public static Optional<Kind> kindOf(JsonNode object) {
    String apiGroup = object.path("apiVersion").asText().replaceFirst("/.*", "");
    return switch (apiGroup + " " + object.path("kind").asText()) {
      case "v1 Secret" -> Optional.of(isEnciphered(object) ? Kind.SOPS : Kind.PLAIN);
      case "bitnami.com SealedSecret" -> Optional.of(Kind.SEALED);
      case "external-secrets.io ExternalSecret" -> Optional.of(Kind.EXTERNAL);
      case "cert-manager.io Certificate" -> Optional.of(Kind.CERTIFICATE);
      default -> Optional.empty();
    };
  }

  /** A tool that drops the unknown field {@code sops} leaves the values enciphered all the same. */
  private static boolean isEnciphered(JsonNode secret) {
    return secret.has("sops")
        || Stream.of("data", "stringData")
            .flatMap(field -> secret.path(field).valueStream())
            .anyMatch(value -> value.asText().startsWith("ENC[AES256_GCM,"));
  }

  /**
   * One source for each Secret. Of namesakes the last is applied last, but a controller writes
   * later still, so a plain Secret beside its maker is only a placeholder.
   */
  public static Map<ObjectId, SecretSource> bySecret(Collection<SecretSource> sources) {
    Map<ObjectId, SecretSource> found = new LinkedHashMap<>();
    for (SecretSource source : sources) {
      found.merge(
          source.secret(),
          source,
          (earlier, later) ->
              later.kind == Kind.PLAIN && earlier.hasController() ? earlier : later);
    }
    return found;
  }

  /** The Secret that it is or makes. */
  public ObjectId secret() {
    Cursor spec = Cursor.at(object).field("spec");
    Optional<String> named =
        switch (kind) {
          case EXTERNAL -> spec.get("target.name").text();
          case CERTIFICATE -> spec.field("secretName").text();
          case PLAIN, SOPS, SEALED -> Optional.empty();
        };
    return new ObjectId(id.namespace(), named.orElse(id.name()));
  }

  /** All that decides the Secret's values. */
  public List<JsonNode> contents() {
    return Stream.of("kind", "spec", "data", "stringData").map(object::path).toList();
  }

  /** Whether the object leaves its namespace to the tool that applies it. */
  public boolean namesNoNamespace() {
    return Cursor.at(object).get("metadata.namespace").text().isEmpty();
  }

  /** The object as it would be if it were applied in this namespace. */
  public SecretSource in(String namespace) {
    return new SecretSource(kind, new ObjectId(namespace, id.name()), object);
  }

  /** Whether the cluster stores this object beside the Secret. */
  private boolean hasController() {
    return kind != Kind.PLAIN && kind != Kind.SOPS;
  }

  /** The object holds secret values, so it is never printed. */
  @Override
  public String toString() {
    return kind.noun() + " " + id;
  }
}
