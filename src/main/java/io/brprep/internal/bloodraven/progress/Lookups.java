package io.brprep.internal.bloodraven.progress;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.group.DnsEndpoint;
import io.brprep.internal.bloodraven.group.decode.Secrets;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.Lease;
import io.brprep.internal.kubernetes.objects.Secret;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The objects around a group that a watch reads now and then, and does not follow. A right to them
 * is optional: what only they would show is then unverified.
 *
 * @param secrets by name
 */
public record Lookups(
    Fact<Optional<DnsEndpoint>> dnsEndpoint,
    Map<String, Fact<Optional<StoredSecret>>> secrets,
    Fact<List<CachePod>> cachePods,
    Fact<List<Lease>> leases) {

  public static final Lookups UNREAD = new Lookups(unread(), Map.of(), unread(), unread());

  /** A Secret, with the resourceVersion that tells it from its next version. */
  public record StoredSecret(String version, Secret secret) {
    public static StoredSecret of(JsonNode object) {
      return new StoredSecret(
          object.at("/metadata/resourceVersion").asText(), Secrets.from(object));
    }
  }

  /** One of the group's Dragonfly pods. */
  public record CachePod(
      String site, boolean ready, Optional<Instant> created, List<String> images) {}

  public static <T> Fact<T> unread() {
    return Fact.unknown(new Gap(Gap.Cause.NOT_GIVEN, "", "it has not been read yet"));
  }

  /** Whether reading again would not help: a right is missing, or the cluster has no such kind. */
  static boolean isLasting(Gap gap) {
    return gap.cause() == Gap.Cause.FORBIDDEN || gap.cause() == Gap.Cause.UNTELLING;
  }

  Fact<Optional<StoredSecret>> secret(String name) {
    return secrets.getOrDefault(name, unread());
  }
}
