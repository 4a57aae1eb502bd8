package io.brprep.internal.bloodraven.secrets;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.group.decode.Secrets;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.Secret;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Secrets whose values are enciphered or kept elsewhere: only their source can be compared. */
final class UnreadableSecrets {
  /** What the server fills into an ExternalSecret, by the name of the field. */
  private static final Map<String, Set<String>> DEFAULTS =
      Map.of(
          "conversionStrategy", Set.of("Default"),
          "creationPolicy", Set.of("Owner"),
          "decodingStrategy", Set.of("None"),
          "deletionPolicy", Set.of("Retain"),
          "engineVersion", Set.of("v2"),
          "mergePolicy", Set.of("Replace"),
          "metadataPolicy", Set.of("None"),
          "refreshInterval", Set.of("1h", "1h0m0s"),
          "templateAs", Set.of("Values"));

  private UnreadableSecrets() {}

  static SecretUpdate update(SecretSource source, StoredSecret stored) {
    String what = "secret " + source.secret();
    String noun = source.kind().noun();
    Fact<Optional<Secret>> unread =
        Fact.unknown(new Gap(Gap.Cause.UNTELLING, what, "its " + noun + " shows no values"));
    Fact<Optional<Secret>> current = stored.secret().map(found -> found.map(Secrets::from));
    return stored
        .source()
        .fold(
            old -> {
              if (old.isPresent() && content(old.get()).equals(content(source.object()))) {
                return new SecretUpdate(
                    Set.of(), Optional.empty(), stored.live() ? current : unread);
              }
              String why =
                  "its %s %s, and shows no values"
                      .formatted(noun, old.isEmpty() ? "is new" : "has changed");
              return new SecretUpdate(
                  Set.of(), Optional.of(new Gap(Gap.Cause.FAILED, what, why)), unread);
            },
            gap -> {
              boolean exists = stored.live() && current.fold(Optional::isPresent, unknown -> false);
              return new SecretUpdate(Set.of(), Optional.of(gap), exists ? current : unread);
            });
  }

  private static List<JsonNode> content(JsonNode source) {
    return List.of(
        Stated.in(source.path("spec"), DEFAULTS), source.path("data"), source.path("stringData"));
  }
}
