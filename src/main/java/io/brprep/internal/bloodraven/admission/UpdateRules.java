package io.brprep.internal.bloodraven.admission;

import static io.brprep.internal.bloodraven.admission.RuleBook.PROFILE;
import static io.brprep.internal.bloodraven.admission.RuleBook.ROOT;
import static io.brprep.internal.bloodraven.admission.RuleBook.SITE;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.Rule;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.internal.kubernetes.schema.Values;
import io.brprep.internal.kubernetes.schema.Visit;
import io.brprep.internal.kubernetes.values.Quantity;
import io.brprep.internal.kubernetes.values.Times;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What generation 1.8 forbids an update to do. */
final class UpdateRules {
  private static final List<String> KEYRING_DIRECTORIES =
      List.of("dataFileDir", "mysqldDir", "pluginDir");
  private static final List<String> DESTINATION =
      List.of("type", "s3.bucket", "s3.prefix", "s3.endpointURL", "pvc.claimName", "pvc.subPath");

  private UpdateRules() {}

  static void addTo(RuleBook book) {
    book.onUpdate(ROOT, UpdateRules::sitesStay);
    book.onUpdate(ROOT, UpdateRules::initialRestoreStays);
    book.onUpdate(ROOT, UpdateRules::encryptionStays);
    book.onUpdate(ROOT, UpdateRules::archiveKeyStays);
    for (String field : List.of("serverID", "zone", "storage.storageClassName")) {
      book.onUpdate(SITE + "." + field, UpdateRules::immutable);
    }
    book.onUpdate(SITE + ".storage.size", UpdateRules::neverShrinks);
    book.onUpdate(PROFILE + ".storage", UpdateRules::provisionedClaimStays);
  }

  private static void sitesStay(Visit visit, Cursor stored) {
    Cursor sites = visit.value().get("spec.sites");
    Set<JsonNode> kept =
        sites.items().stream().map(site -> site.field("name").node()).collect(toSet());
    for (Cursor site : stored.get("spec.sites").items()) {
      if (!kept.contains(site.field("name").node())) {
        forbid(
            visit,
            sites,
            "site " + site.field("name").textOrEmpty() + " cannot be removed or renamed");
      }
    }
  }

  private static void initialRestoreStays(Visit visit, Cursor stored) {
    Cursor now = visit.value().get("spec.initFromBackup");
    Cursor before = stored.get("spec.initFromBackup");
    Cursor stop = before.get("pointInTime.stopTime");
    if (!meaning("", now.node()).equals(meaning("", before.node()))) {
      forbid(visit, now, "cannot be added, changed or removed once the group exists");
    } else if (Syntax.named("time").fault(stop.node()).isPresent()) {
      forbid(visit, stop, "cannot be compared with the stored value, which is no time");
    }
  }

  /** A restore as the rule compares it: empty text and lists are absent, lists are sets. */
  private static Object meaning(String name, JsonNode value) {
    if (name.equals("stopTime") && Times.parse(value.asText()).isPresent()) {
      return Times.parse(value.asText());
    }
    if (!value.isObject()) {
      return value.isArray() ? value.valueStream().collect(toSet()) : value;
    }
    Map<String, Object> fields = new HashMap<>();
    for (Map.Entry<String, JsonNode> field : value.properties()) {
      JsonNode child = field.getValue();
      if (child.isArray() ? !child.isEmpty() : !"".equals(child.textValue())) {
        fields.put(field.getKey(), meaning(field.getKey(), child));
      }
    }
    return fields;
  }

  private static void encryptionStays(Visit visit, Cursor stored) {
    Cursor now = visit.value().get("spec.encryptionAtRest");
    Cursor before = stored.get("spec.encryptionAtRest");
    if (!before.field("enabled").isTrue()) {
      return;
    }
    if (!now.field("enabled").isTrue()) {
      forbid(visit, now.field("enabled"), "cannot be turned off");
      return;
    }
    Schema keyring = visit.schema().at("spec", "encryptionAtRest", "keyring");
    for (String name : KEYRING_DIRECTORIES) {
      JsonNode fallback = keyring.at(name).defaultValue().orElseThrow();
      Cursor directory = now.field("keyring").field(name);
      JsonNode was =
          before.field("keyring").field(name).present().map(Cursor::node).orElse(fallback);
      if (!was.equals(directory.exists() ? directory.node() : fallback)) {
        forbid(
            visit, directory, "cannot change from " + Values.show(was) + " while encryption is on");
      }
    }
  }

  private static void archiveKeyStays(Visit visit, Cursor stored) {
    Optional<Cursor> now = archiveProfile(visit.value());
    Optional<Cursor> before = archiveProfile(stored);
    if (now.isPresent()
        && before.isPresent()
        && archiveIdentity(now.get()).equals(archiveIdentity(before.get()))
        && !now.get().field("encryption").node().equals(before.get().field("encryption").node())) {
      visit.refuse(
          Rule.UPDATE_FORBIDDEN
              .about(
                  now.get().field("encryption").path(),
                  "cannot change while PITR archives to the same place")
              .withRemedy(
                  "Move the archive to a new prefix in the same edit, or keep the stored"
                      + " encryption."));
    }
  }

  private static Optional<Cursor> archiveProfile(Cursor group) {
    Cursor backup = group.get("spec.backup");
    return backup
        .get("pitr.profileName")
        .text()
        .filter(name -> backup.get("pitr.enabled").isTrue())
        .flatMap(backup.field("profiles")::named);
  }

  private static List<String> archiveIdentity(Cursor profile) {
    return Stream.concat(
            Stream.of(profile.field("name")),
            DESTINATION.stream().map(profile.field("storage")::get))
        .map(Cursor::textOrEmpty)
        .toList();
  }

  private static void immutable(Visit visit, Cursor stored) {
    if (!visit.value().node().equals(stored.node())) {
      forbid(visit, visit.value(), "cannot change from " + Values.show(stored.node()));
    }
  }

  private static void neverShrinks(Visit visit, Cursor stored) {
    Optional<Quantity> now = visit.value().quantity();
    Optional<Quantity> before = stored.quantity();
    if (now.isPresent() && before.isEmpty()) {
      forbid(visit, visit.value(), "cannot be compared with " + Values.show(stored.node()));
    } else if (now.isPresent() && before.orElseThrow().isAbove(now.get())) {
      forbid(visit, visit.value(), "cannot shrink from " + stored.node().asText());
    }
  }

  private static void provisionedClaimStays(Visit visit, Cursor stored) {
    Cursor now = visit.value().get("pvc.provisioned");
    Cursor before = stored.get("pvc.provisioned");
    if (now.exists() != before.exists()
        || !now.field("storageClassName").node().equals(before.field("storageClassName").node())
        || !now.field("size").quantity().equals(before.field("size").quantity())) {
      visit.refuse(
          Rule.UPDATE_FORBIDDEN
              .about(now.path(), "cannot be added, changed or removed in an existing profile")
              .withRemedy("Add a profile with another name instead."));
    }
  }

  private static void forbid(Visit visit, Cursor culprit, String fault) {
    visit.refuse(Rule.UPDATE_FORBIDDEN.about(culprit.path(), fault));
  }
}
