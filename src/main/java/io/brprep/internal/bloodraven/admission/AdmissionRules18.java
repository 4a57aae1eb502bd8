package io.brprep.internal.bloodraven.admission;

import static io.brprep.internal.bloodraven.admission.RuleBook.PROFILE;
import static io.brprep.internal.bloodraven.admission.RuleBook.contradicts;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.Rule;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.schema.Values;
import io.brprep.internal.kubernetes.schema.Visit;
import io.brprep.internal.kubernetes.values.GoDuration;
import io.brprep.internal.kubernetes.values.Names;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The cross-field rules that only generation 1.8 has. */
final class AdmissionRules18 {
  /** What is left of a 63-character Service name for the group's and the site's names. */
  private static final int NAME_BUDGET = 41;

  private static final Pattern GROUP_NAME = Pattern.compile("[a-z]([a-z0-9-]*[a-z0-9])?");
  private static final Pattern SETTING_KEY = Pattern.compile("[\\w.-]+");
  private static final Pattern FLAG = Pattern.compile("(?s)--?(?:no)?(\\w+)(=.*)?");
  private static final Set<String> RESERVED_FLAGS =
      Set.of(
          "admin_port",
          "bind",
          "break_replication_on_master_restart",
          "dir",
          "flagfile",
          "fromenv",
          "masterauth",
          "maxmemory",
          "port",
          "proactor_threads",
          "replicaof",
          "requirepass",
          "s3_endpoint",
          "s3_sign_payload",
          "s3_use_https",
          "tryfromenv");

  private AdmissionRules18() {}

  static void addTo(RuleBook book) {
    book.at(RuleBook.ROOT, AdmissionRules18::names);
    book.at("spec", AdmissionRules18::serverIds);
    book.at("spec", AdmissionRules18::initialArchive);
    book.at(
        "spec.splitBrainPolicy.sitePriorities", visit -> distinct(visit, visit.value().items()));
    book.at("spec.mysqlConf", AdmissionRules18::settingKeys);
    book.at(RuleBook.SITE + ".mysqlConf", AdmissionRules18::settingKeys);
    book.at("spec.backup", AdmissionRules18::profileReferences);
    book.at("spec.backup.retry", AdmissionRules18::backoff);
    book.at("spec.dragonfly.args", AdmissionRules18::reservedFlags);
    book.require(
        PROFILE + ".storage.pvc",
        pvc -> pvc.has("claimName") != pvc.has("provisioned"),
        "must have exactly one of claimName, provisioned");
    book.require(
        PROFILE + ".verification",
        verification ->
            !verification.field("enabled").isTrue() || isFilled(verification.field("schedule")),
        "needs a schedule while it is enabled");
    book.require(
        PROFILE + ".verification.pointInTime",
        // A list passes for a string with a format, and then fails the rule that asks for it.
        replay ->
            replay.has("stopTime") == replay.field("mode").is("Timestamp")
                && !replay.field("stopTime").node().isArray(),
        "must have a stopTime if mode is Timestamp, and none otherwise");
    book.require(
        "spec.initFromBackup",
        init -> !init.has("pointInTime") || init.has("pointInTime.archiveProfileName"),
        "pointInTime needs an archiveProfileName");
    book.require(
        "spec.restoreInPlace",
        restore -> restore.get("loadOptions.includeSchemas").items().size() <= 1,
        "loadOptions.includeSchemas may name one schema at most");
    book.require(
        "spec.dragonfly",
        cache ->
            !cache.field("upgradeStrategy").is("SnapshotRestore")
                || isFilled(cache.get("snapshot.dir")),
        "upgradeStrategy SnapshotRestore needs snapshot.dir");
  }

  private static boolean isFilled(Cursor text) {
    return text.exists() && !text.is("");
  }

  private static void names(Visit visit) {
    Cursor group = visit.value().get("metadata.name");
    String name = group.textOrEmpty();
    if (Names.isSubdomain(name) && !GROUP_NAME.matcher(name).matches()) {
      visit.refuse(
          Rule.INVALID_VALUE.about(group.path(), "must begin with a letter and hold no dot"));
    }
    for (Cursor site : visit.value().get("spec.sites").items()) {
      String both = name + site.field("name").textOrEmpty();
      int length = both.codePointCount(0, both.length());
      if (length > NAME_BUDGET) {
        contradicts(
            visit,
            site.field("name"),
            "with metadata.name it has %s characters, and the two may have %s"
                .formatted(length, NAME_BUDGET));
      }
    }
  }

  private static void serverIds(Visit visit) {
    distinct(
        visit,
        visit.value().field("sites").items().stream().map(site -> site.field("serverID")).toList());
  }

  private static void distinct(Visit visit, List<Cursor> values) {
    Set<JsonNode> seen = new HashSet<>();
    for (Cursor value : values) {
      if (value.exists() && !seen.add(value.node())) {
        visit.refuse(
            Rule.DUPLICATE_ENTRY.about(value.path(), Values.show(value.node()) + " is used twice"));
      }
    }
  }

  /** Only a create needs the archive; later the profile may go. */
  private static void initialArchive(Visit visit) {
    if (visit.stored().isEmpty()) {
      Cursor spec = visit.value();
      requireProfiles(
          visit,
          spec.field("backup"),
          Stream.of(spec.get("initFromBackup.pointInTime.archiveProfileName")));
    }
  }

  private static void profileReferences(Visit visit) {
    Cursor backup = visit.value();
    Cursor archive = backup.get("pitr.profileName");
    if (backup.get("pitr.enabled").isTrue()) {
      if (!archive.exists()) {
        contradicts(visit, archive, "is required while PITR is enabled");
      }
      requireProfiles(visit, backup, Stream.of(archive));
    }
    requireProfiles(
        visit,
        backup,
        backup.field("schedules").items().stream().map(each -> each.field("profileName")));
    requireProfiles(
        visit,
        backup,
        backup.field("profiles").items().stream()
            .map(each -> each.get("verification.pointInTime.archiveProfileName")));
  }

  private static void requireProfiles(Visit visit, Cursor backup, Stream<Cursor> references) {
    Set<JsonNode> names =
        backup.field("profiles").items().stream()
            .map(each -> each.field("name").node())
            .collect(toSet());
    references
        .filter(reference -> reference.node().isTextual() && !names.contains(reference.node()))
        .forEach(
            reference ->
                contradicts(
                    visit,
                    reference,
                    "no backup profile is named " + Values.show(reference.node())));
  }

  private static void backoff(Visit visit) {
    Cursor most = visit.value().field("maxBackoff");
    Optional<Duration> initial = visit.value().field("initialBackoff").duration();
    if (initial.isPresent()
        && most.duration().filter(given -> given.compareTo(initial.get()) < 0).isPresent()) {
      contradicts(
          visit,
          most,
          "must be at least initialBackoff (" + GoDuration.format(initial.get()) + ")");
    }
  }

  private static void settingKeys(Visit visit) {
    visit
        .value()
        .fields()
        .forEach(
            (key, value) -> {
              if (!SETTING_KEY.matcher(key).matches()) {
                visit.refuse(
                    Rule.INVALID_VALUE.about(
                        value.path(), "a key must be letters, digits, - _ and ."));
              }
            });
  }

  private static void reservedFlags(Visit visit) {
    for (Cursor argument : visit.value().items()) {
      Matcher flag = FLAG.matcher(argument.textOrEmpty());
      if (flag.matches() && RESERVED_FLAGS.contains(flag.group(1))) {
        visit.refuse(
            Rule.INVALID_VALUE.about(
                argument.path(), "the flag " + flag.group(1) + " is reserved for the operator"));
      }
    }
  }
}
