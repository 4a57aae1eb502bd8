package io.brprep.internal.bloodraven.secrets;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import java.util.Optional;

/**
 * What a source in the input is compared with.
 *
 * @param secret the Secret itself
 * @param source the earlier self of the object in the input
 * @param live whether these come from the cluster
 */
public record StoredSecret(
    Fact<Optional<JsonNode>> secret, Fact<Optional<JsonNode>> source, boolean live) {
  /** A Secret in the cluster, for a source that is one itself, in the clear or enciphered. */
  public static StoredSecret inCluster(SecretSource proposed, Fact<Optional<JsonNode>> secret) {
    return new StoredSecret(
        secret,
        unknown(
            proposed,
            "its " + proposed.kind().noun() + " shows no values to compare with the stored ones"),
        true);
  }

  /** What {@code --from} holds. It need not list every Secret, so one that it lacks is unknown. */
  public static StoredSecret inFiles(SecretSource proposed, Optional<SecretSource> saved) {
    if (saved.isEmpty()) {
      Fact<Optional<JsonNode>> lacking =
          unknown(proposed, "its stored values are not in the input");
      return new StoredSecret(lacking, lacking, false);
    }
    SecretSource old = saved.get();
    Fact<Optional<JsonNode>> known = Fact.known(Optional.of(old.object()));
    Fact<Optional<JsonNode>> unlike =
        unknown(
            proposed,
            "its %s takes the place of the %s in --from"
                .formatted(proposed.kind().noun(), old.kind().noun()));
    return new StoredSecret(
        old.kind() == SecretSource.Kind.PLAIN ? known : unlike,
        old.kind() == proposed.kind() ? known : unlike,
        false);
  }

  private static Fact<Optional<JsonNode>> unknown(SecretSource proposed, String why) {
    return Fact.unknown(new Gap(Gap.Cause.FAILED, "secret " + proposed.secret(), why));
  }

  /** The objects hold secret values, so they are never printed. */
  @Override
  public String toString() {
    return "a stored Secret";
  }
}
