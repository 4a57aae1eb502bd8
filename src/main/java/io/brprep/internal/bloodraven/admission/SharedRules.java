package io.brprep.internal.bloodraven.admission;

import static io.brprep.internal.bloodraven.admission.RuleBook.contradicts;

import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.schema.Visit;
import java.util.List;
import java.util.stream.Stream;

/** The cross-field rules that both generations have, beyond the nine. */
record SharedRules(Generation generation) {
  private static final String DATA_DIRECTORY = "/var/lib/mysql";
  private static final String NEEDS_EXPOSURE = "needs Service type NodePort or LoadBalancer";

  void addTo(RuleBook book) {
    book.at("spec", SharedRules::serviceExposure);
    book.at("spec", SharedRules::encryptionAtRest);
    book.at(RuleBook.PROFILE + ".storage", SharedRules::storageBlock);
    book.at("spec.dragonfly", SharedRules::dragonflyImage);
    List<String> sources = List.of("s3", "pvc", generation.backupReference());
    for (String restore : List.of("initFromBackup", "restoreInPlace")) {
      book.require(
          "spec." + restore + ".source",
          source -> sources.stream().filter(source::has).count() == 1,
          "must have exactly one of " + String.join(", ", sources));
    }
  }

  private static void serviceExposure(Visit visit) {
    Cursor group = visit.value().field("serviceTemplate");
    Cursor groupPolicy = group.field("externalTrafficPolicy");
    boolean groupExposed = isExposed(group.field("type"));
    if (groupPolicy.exists() && !groupExposed) {
      contradicts(visit, groupPolicy, NEEDS_EXPOSURE);
    }
    for (Cursor site : visit.value().field("sites").items()) {
      Cursor own = site.field("serviceTemplate");
      if (own.has("type") ? isExposed(own.field("type")) : groupExposed) {
        continue;
      }
      if (groupPolicy.exists() && own.has("type")) {
        contradicts(
            visit,
            own.field("type"),
            "must be NodePort or LoadBalancer, since the group sets externalTrafficPolicy");
      }
      Stream.of(own.field("externalTrafficPolicy"), own.field("nodePort"))
          .filter(Cursor::exists)
          .forEach(field -> contradicts(visit, field, NEEDS_EXPOSURE));
    }
  }

  private static boolean isExposed(Cursor type) {
    return type.is("NodePort") || type.is("LoadBalancer");
  }

  private static void encryptionAtRest(Visit visit) {
    Cursor enabled = visit.value().get("encryptionAtRest.enabled");
    Cursor keyring = visit.value().get("encryptionAtRest.keyring.dataFileDir");
    if (enabled.isTrue() && !visit.value().has("tls")) {
      contradicts(visit, enabled, "needs spec.tls");
    }
    if (enabled.isTrue() && (keyring.textOrEmpty() + "/").startsWith(DATA_DIRECTORY + "/")) {
      contradicts(visit, keyring, "must lie outside the data directory " + DATA_DIRECTORY);
    }
  }

  private static void storageBlock(Visit visit) {
    Cursor storage = visit.value();
    Cursor type = storage.field("type");
    if (type.is("S3") && (!storage.has("s3") || storage.has("pvc"))) {
      contradicts(visit, storage, "type S3 needs an s3 block and no pvc block");
    }
    if (type.is("PVC") && (!storage.has("pvc") || storage.has("s3"))) {
      contradicts(visit, storage, "type PVC needs a pvc block and no s3 block");
    }
  }

  private static void dragonflyImage(Visit visit) {
    Cursor image = visit.value().field("image");
    if (!visit.value().field("enabled").isTrue()) {
      return;
    }
    if (!image.exists() || image.is("")) {
      contradicts(visit, image, "is required while Dragonfly is enabled");
    } else if (image.textOrEmpty().endsWith(":latest")) {
      contradicts(visit, image, "must not use the tag latest");
    }
  }
}
