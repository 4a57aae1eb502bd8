package io.brprep.internal.bloodraven.group;

import com.google.common.base.CharMatcher;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;

/** The object through which the operator has external-dns publish the active site's address. */
public record DnsEndpoint(ObjectId id, List<Entry> entries) {

  /** One DNS record. */
  public record Entry(String name, List<String> targets, long ttlSeconds) {}

  public static ObjectId idFor(ObjectId group) {
    return new ObjectId(group.namespace(), "bloodraven-" + group.name());
  }

  /** The addresses that it gives for a hostname. */
  public List<String> targets(String hostname) {
    return entries.stream()
        .filter(entry -> withoutRoot(entry.name()).equalsIgnoreCase(withoutRoot(hostname)))
        .flatMap(entry -> entry.targets().stream())
        .distinct()
        .toList();
  }

  /** Whether the hostname leads to this address, and to no other. */
  public boolean publishes(String hostname, String address) {
    return targets(hostname).equals(List.of(address));
  }

  private static String withoutRoot(String name) {
    return CharMatcher.is('.').trimTrailingFrom(name);
  }
}
