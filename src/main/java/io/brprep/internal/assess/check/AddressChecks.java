package io.brprep.internal.assess.check;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.Located;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.values.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The names and addresses under which a group's Services are reached. */
final class AddressChecks {
  private static final Pattern HOST_LABEL = Pattern.compile("\\w([\\w-]{0,61}\\w)?");
  private static final Pattern WILDCARD_OR_ROOT = Pattern.compile("^\\*\\.|\\.$");
  private static final Pattern DOTTED_DIGITS = Pattern.compile("[0-9.]+");
  private static final Set<String> GROUP_SERVICES = Set.of("primary", "replicas");
  private static final String INTERNAL = "-internal";

  private AddressChecks() {}

  static void invalid(Group group, Findings findings) {
    group
        .dns()
        .hostname()
        .filter(hostname -> !isDnsName(hostname.value()))
        .ifPresent(
            hostname ->
                findings.about(hostname.path(), Words.quote(hostname.value()) + " is no DNS name"));
    if (!group.has(Release.Trait.STRICT_ADMISSION)) {
      for (Site site : group.candidates()) {
        site.address()
            .filter(address -> !isIpv4(address.value()))
            .ifPresent(
                address ->
                    findings.about(
                        address.path(),
                        Words.quote(address.value())
                            + " is no IPv4 address, so DNS cannot point at site "
                            + site.name()));
      }
    }
  }

  private static boolean isIpv4(String text) {
    return DOTTED_DIGITS.matcher(text).matches() && InetAddresses.isInetAddress(text);
  }

  private static boolean isDnsName(String text) {
    String name = WILDCARD_OR_ROOT.matcher(text).replaceAll("");
    return name.length() <= 253
        && Splitter.on('.').splitToStream(name).allMatch(HOST_LABEL.asMatchPredicate());
  }

  static void duplicate(Group group, Findings findings) {
    repeats(group.candidates(), Site::address, "address", findings);
    repeats(group.sites(), Site::nodePort, "node port", findings);
  }

  private static <T> void repeats(
      List<Site> sites,
      Function<Site, Optional<Located<T>>> field,
      String what,
      Findings findings) {
    Map<T, String> owners = new HashMap<>();
    for (Site site : sites) {
      field
          .apply(site)
          .ifPresent(
              value -> {
                String first = owners.putIfAbsent(value.value(), site.name());
                if (first != null) {
                  findings.add(
                      value.path(),
                      "sites %s and %s share the %s %s"
                          .formatted(first, site.name(), what, value.value()));
                }
              });
    }
  }

  static void unusableName(Group group, Findings findings) {
    Set<String> taken = new HashSet<>(GROUP_SERVICES);
    group.sites().forEach(site -> taken.add(site.name() + INTERNAL));
    for (Site site : group.sites()) {
      String service = group.objectName(site.name());
      if (taken.contains(site.name())) {
        findings.add(
            site.path().field("name"),
            "the Service of site " + site.name() + " collides with another one named " + service);
      } else if (!group.has(Release.Trait.STRICT_ADMISSION)
          && !Names.isDnsLabel(service + INTERNAL)) {
        findings.add(
            site.path().field("name"),
            "site "
                + site.name()
                + " needs the Service "
                + service
                + INTERNAL
                + ", which is no DNS label of up to 63 characters");
      }
    }
  }
}
