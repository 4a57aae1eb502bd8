package io.brprep.internal.bloodraven.group.decode;

import static java.util.stream.Collectors.toMap;

import io.brprep.internal.bloodraven.group.Setting;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.decode.Amounts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Converts {@code spec.sites}. */
public final class Sites {
  private Sites() {}

  static List<Site> from(Cursor spec, Generation generation) {

    String serviceType = spec.get("serviceTemplate.type").text().orElse("ClusterIP");
    return spec.field("sites").items().stream()
        .filter(site -> site.node().isObject())
        .map(site -> site(site, generation, serviceType))
        .toList();
  }

  private static Site site(Cursor site, Generation generation, String serviceType) {
    Cursor selector = site.field("taintNodeSelector");
    Cursor nodePort = site.get("serviceTemplate.nodePort");
    return new Site(
        site.path(),
        site.field("name").node().asText(),
        role(site.field("role")),
        site.field("zone").located(),
        Optional.of(selector.textMap()).filter(labels -> !labels.isEmpty()).map(selector::locate),
        site.field(generation.address()).located(),
        site.get("serviceTemplate.type").text().orElse(serviceType),
        nodePort.integer().map(nodePort::locate),
        site.get("storage.storageClassName").located(),
        site.get("storage.size").quantity(),
        site.field("resources").present().map(Amounts::compute),
        settings(site));
  }

  /** Either generation's word is understood, so that a manifest in the wrong one has its plan. */
  private static Site.Role role(Cursor role) {
    for (Generation generation : Generation.values()) {
      if (!role.exists() || role.is(generation.candidateRole())) {
        return Site.Role.CANDIDATE;
      }
      if (role.is(generation.disasterRecoveryRole())) {
        return Site.Role.DISASTER_RECOVERY;
      }
      if (role.is(generation.readerRole())) {
        return Site.Role.READER;
      }
    }
    return Site.Role.UNKNOWN;
  }

  /** The mysqlConf of a site or of the spec. */
  static List<Setting> settings(Cursor owner) {
    Cursor conf = owner.field("mysqlConf");
    return conf.textMap().entrySet().stream()
        .sorted(Map.Entry.comparingByKey())
        .map(
            entry ->
                new Setting(entry.getKey(), entry.getValue(), conf.path().field(entry.getKey())))
        .toList();
  }

  /** An index in which, as in a search, the first of a name wins. */
  static <T> Map<String, T> byName(List<T> sites, Function<T, String> name) {
    return sites.stream()
        .collect(toMap(name, site -> site, (first, twin) -> first, LinkedHashMap::new));
  }
}
