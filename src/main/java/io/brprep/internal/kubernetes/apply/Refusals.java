package io.brprep.internal.kubernetes.apply;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.apply.ApplyMethod.Mode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/** What kubectl or the server refuses in a file's metadata, for the way in which it is applied. */
final class Refusals {
  private static final int MAX_ANNOTATION_BYTES = 256 * 1024;

  private final List<Finding> findings = new ArrayList<>();
  private final Mode mode;
  private final Cursor metadata;

  private Refusals(Mode mode, JsonNode file) {
    this.mode = mode;
    this.metadata = Cursor.at(file).field("metadata");
  }

  /** The refusals of a file, given the object that it would make. */
  static List<Finding> of(ApplyMethod method, JsonNode file, JsonNode object, Target target) {
    var refusals = new Refusals(method.mode(), file);
    Cursor proposed = Cursor.at(object).field("metadata");
    if (method.mode() != Mode.WHOLE) {
      refusals.generatedName();
    }
    if (method.mode() == Mode.SERVER_SIDE) {
      refusals.notForServerSide(target.live() && target.stored().isEmpty());
    }
    // What the server itself sets can only be compared with the cluster's object as it is now.
    if (target.live() && target.stored().isPresent()) {
      Cursor stored = Cursor.at(target.stored().get()).field("metadata");
      refusals.foreignUid(stored);
      refusals.staleVersion(proposed, stored);
      refusals.deletionMarks(stored);
    }
    return refusals.findings;
  }

  /** The refusal of a file that is too large for the copy which a three-way merge keeps. */
  static List<Finding> ofRecording(JsonNode file, JsonNode object) {
    var refusals = new Refusals(Mode.CLIENT_SIDE, file);
    refusals.tooLargeToRecord(file, Cursor.at(object).field("metadata"));
    return refusals.findings;
  }

  private void generatedName() {
    Cursor prefix = metadata.field("generateName");
    if (prefix.text().isPresent() && metadata.field("name").text().isEmpty()) {
      refuse(prefix, "cannot stand for a name in an apply", "Give the group a name.");
    }
  }

  /** kubectl keeps a copy of the whole file in an annotation. */
  private void tooLargeToRecord(JsonNode file, Cursor proposed) {
    if (metadata.field("annotations").node().has(ClientSideApply.LAST_APPLIED)) {
      return; // the copy leaves that annotation out, so the file's size is not the copy's
    }
    var annotations = proposed.field("annotations").textMap();
    annotations.put(ClientSideApply.LAST_APPLIED, file.toString());
    long bytes =
        annotations.entrySet().stream()
            .mapToLong(entry -> (entry.getKey() + entry.getValue()).getBytes(UTF_8).length)
            .sum();
    if (bytes > MAX_ANNOTATION_BYTES) {
      refuse(
          metadata.field("annotations"),
          "may total %s bytes, which kubectl's copy of the file exceeds"
              .formatted(MAX_ANNOTATION_BYTES),
          "Apply with --server-side, which keeps no copy.");
    }
  }

  private void notForServerSide(boolean creates) {
    Cursor managers = metadata.field("managedFields");
    if (managers.exists()) {
      refuse(managers, "may not be sent in a server-side apply", "Remove it from the file.");
    }
    Cursor finalizers = metadata.field("finalizers");
    if (new HashSet<>(finalizers.texts()).size() < finalizers.texts().size()) {
      refuse(finalizers, "may not repeat an entry in a server-side apply", "Remove the repeat.");
    }
    Cursor uid = metadata.field("uid");
    if (creates && uid.text().isPresent()) {
      refuse(
          uid,
          "asks a server-side apply for a stored group, and there is none",
          "Check the context; if it is right, remove the uid from the file.");
    }
  }

  /** An export of a namesake, from another cluster or from before a deletion, cannot be applied. */
  private void foreignUid(Cursor stored) {
    Cursor uid = metadata.field("uid");
    Optional<String> own = stored.field("uid").text();
    if (own.isPresent() && uid.text().isPresent() && !uid.is(own.get())) {
      findings.add(
          Rule.UPDATE_FORBIDDEN
              .about(uid.path(), "is not that of the stored group, " + own.get())
              .withRemedy("Check the context; if it is right, remove the uid from the file."));
    }
  }

  private void staleVersion(Cursor proposed, Cursor stored) {
    Cursor version = proposed.field("resourceVersion");
    Optional<String> current = stored.field("resourceVersion").text();
    // kubectl replace asks the server for the version, if the file has none.
    boolean filledIn = mode == Mode.WHOLE && version.text().isEmpty();
    if (current.isEmpty() || filledIn || version.is(current.get())) {
      return;
    }
    if (metadata.node().has("resourceVersion")) {
      refuse(
          version,
          "is not that of the stored group, which has been written since",
          "Remove it from the file, or export the group again.");
    } else {
      refuse(
          version,
          "was in the file that was applied last, so kubectl now tries to delete it",
          "Run kubectl apply set-last-applied with this file first.");
    }
  }

  private void deletionMarks(Cursor stored) {
    for (String name : List.of("deletionTimestamp", "deletionGracePeriodSeconds")) {
      if (metadata.has(name) && !stored.has(name)) {
        refuse(metadata.field(name), "is set only by a deletion", "Remove it from the file.");
      }
    }
  }

  private void refuse(Cursor field, String fault, String remedy) {
    findings.add(Rule.APPLY_REFUSED.about(field.path(), fault).withRemedy(remedy));
  }
}
