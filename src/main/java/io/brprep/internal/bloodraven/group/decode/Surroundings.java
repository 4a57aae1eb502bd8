package io.brprep.internal.bloodraven.group.decode;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Ints;
import io.brprep.internal.bloodraven.group.BackupRun;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.Lease;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.StorageClass;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** Reduces the objects that a group depends on. */
public final class Surroundings {

  private Surroundings() {}

  public static StorageClass storageClass(JsonNode object) {
    Cursor root = Cursor.at(object);
    Cursor annotations = root.get("metadata.annotations");
    return new StorageClass(
        root.get("metadata.name").textOrEmpty(),
        annotations.field("storageclass.kubernetes.io/is-default-class").is("true")
            || annotations.field("storageclass.beta.kubernetes.io/is-default-class").is("true"),
        root.field("reclaimPolicy").is("Retain"),
        root.field("volumeBindingMode").is("WaitForFirstConsumer"),
        root.field("allowVolumeExpansion").isTrue());
  }

  public static Lease lease(JsonNode object) {
    Cursor root = Cursor.at(object);
    Optional<Instant> renewed =
        root.get("spec.renewTime").time().or(() -> root.get("spec.acquireTime").time());
    return new Lease(
        ObjectId.of(object),
        root.get("metadata.ownerReferences").items().stream()
            .findFirst()
            .map(owner -> owner.field("name").textOrEmpty())
            .orElse(""),
        Set.copyOf(root.get("metadata.labels").textMap().values()),
        renewed.flatMap(
            time ->
                root.get("spec.leaseDurationSeconds")
                    .integer()
                    .map(Ints::saturatedCast)
                    .map(time::plusSeconds)));
  }

  public static BackupRun backupRun(JsonNode object) {
    Cursor root = Cursor.at(object);
    Cursor status = root.field("status");
    Cursor artifact = status.field("artifactStorage");
    boolean unready =
        status.field("conditions").items().stream()
            .anyMatch(
                condition ->
                    condition.field("type").is("Ready")
                        && (condition.field("status").is("False")
                            || condition.field("status").isFalse()));
    return new BackupRun(
        ObjectId.of(object),
        root.get("metadata.uid").textOrEmpty(),
        root.get("spec.failoverGroupRef.name").textOrEmpty(),
        root.get("spec.profileName").textOrEmpty(),
        status.field("phase").textOrEmpty(),
        status.field("phase").is("Succeeded")
            && !root.has("metadata.deletionTimestamp")
            && !unready,
        root.get("metadata.creationTimestamp").time(),
        status.field("completionTime").time(),
        status.field("failoverGroupUID").text(),
        artifact.field("type").text().or(() -> status.field("storageType").text()),
        artifact.field("bucket").text(),
        artifact.field("endpointURL").text());
  }

  /** The verification, if it succeeded. */
  public static Optional<BackupRun.Verification> verification(JsonNode object) {
    Cursor root = Cursor.at(object);
    return root.get("status.backupRef.name")
        .text()
        .filter(dump -> root.get("status.phase").is("Succeeded"))
        .map(
            dump ->
                new BackupRun.Verification(
                    ObjectId.of(object),
                    root.get("spec.failoverGroupRef.name").textOrEmpty(),
                    dump,
                    root.get("status.backupRef.uid").text()));
  }
}
