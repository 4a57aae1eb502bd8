package io.brprep.internal.bloodraven.group.decode;

import static com.google.common.base.CaseFormat.LOWER_CAMEL;
import static com.google.common.base.CaseFormat.UPPER_UNDERSCORE;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.math.LongMath;
import io.brprep.internal.bloodraven.admission.Int32Fields;
import io.brprep.internal.bloodraven.group.CopiedParts;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.StatedPods;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.decode.Amounts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Builds the model of a group from its tree. */
public final class Groups {

  private static final long DEFAULT_TTL_SECONDS = 60;
  private static final long DEFAULT_FAILURE_THRESHOLD = 3;
  private static final Duration DEFAULT_POLL_INTERVAL = Duration.ofSeconds(2);
  private static final Duration DEFAULT_MAX_LAG_WAIT = Duration.ofMinutes(5);
  private static final List<String> DURATIONS =
      List.of(
          "pollInterval",
          "failoverCooldown",
          "connectionDrainTimeout",
          "plannedFailover.maxLagWait",
          "plannedFailover.drainTimeout",
          "dragonfly.plannedFailover.maxSyncWait",
          "backup.pitr.archivePollInterval");

  private static final List<String> BYTE_RESOURCES =
      List.of(
          "requests.memory",
          "limits.memory",
          "requests.ephemeral-storage",
          "limits.ephemeral-storage");

  private Groups() {}

  /**
   * Converts a defaulted group.
   *
   * @param status the status that applies, which for a proposal is the stored group's
   */
  public static Group from(ObjectId id, Release release, JsonNode group, JsonNode status) {
    Generation generation = release.generation();
    Cursor root = Cursor.at(group);
    Cursor spec = root.field("spec");
    var observed = new Cursor(status, FieldPath.of("status"));
    Cursor image = spec.field("image");
    Cursor strategy =
        spec.get(
            spec.field("updateStrategy").node().isObject()
                ? "updateStrategy.type"
                : "updateStrategy");
    List<Site> sites = Sites.from(spec, generation);
    List<Cursor> restores = Backups.pendingRestores(spec, observed);
    return new Group(
        id,
        release,
        new Group.Metadata(
            root.get("metadata.uid").text(),
            root.get("metadata.creationTimestamp").time(),
            root.get("metadata.generation").integer(),
            WriteTimes.of(root, "spec"),
            root.has("metadata.deletionTimestamp"),
            annotations(root)),
        spec.node().isObject(),
        Optional.ofNullable(image.node().textValue()).map(Image::new),
        new Group.Strategy(strategy.text().orElse(Group.Strategy.ORDERED), strategy.path()),
        sites,
        Sites.byName(sites, Site::name),
        Sites.settings(spec),
        new Group.Dns(
            spec.get("dns.hostname").located(),
            spec.field("dns")
                .field(generation.either("ttl", "ttlSeconds"))
                .integer()
                .orElse(DEFAULT_TTL_SECONDS)),
        tuning(spec, generation),
        security(spec, generation),
        pods(spec, generation),
        Backups.from(spec.field("backup"), generation),
        restores.stream().map(Backups::restore).toList(),
        References.from(spec, restores, observed, release),
        status.isObject() ? Traits.stated(spec, generation) : StatedPods.NONE,
        Statuses.from(observed));
  }

  private static Map<String, String> annotations(Cursor root) {
    Map<String, String> annotations = root.get("metadata.annotations").textMap();
    annotations
        .keySet()
        .removeIf(key -> key.startsWith("kubectl.kubernetes.io/")); // large, and unused
    return annotations;
  }

  private static Group.Tuning tuning(Cursor spec, Generation generation) {
    Cursor readerLag = spec.get("replication.readOnlyMaxLagSeconds");
    Cursor cooldown = spec.field("failoverCooldown");
    Cursor lease = spec.get("sidecar.leaseTimeout");
    return new Group.Tuning(
        spec.get("replication.maxLagSeconds")
            .integer()
            .orElse(Group.Tuning.DEFAULT_MAX_LAG_SECONDS),
        readerLag.integer().map(readerLag::locate),
        cooldown.duration().map(cooldown::locate),
        lease.duration().map(lease::locate),
        failureDetection(spec),
        spec.get("plannedFailover.maxLagWait").duration().orElse(DEFAULT_MAX_LAG_WAIT),
        spec.get("plannedFailover.onCooldown").textOrEmpty().equalsIgnoreCase("defer"),
        DURATIONS.stream()
            .map(spec::get)
            .filter(field -> field.node().isTextual() && field.duration().isEmpty())
            .map(field -> field.locate(field.textOrEmpty()))
            .toList(),
        Int32Fields.overflowing(spec, generation));
  }

  private static Duration failureDetection(Cursor spec) {
    Duration interval = spec.field("pollInterval").duration().orElse(DEFAULT_POLL_INTERVAL);
    long probes = spec.field("failureThreshold").integer().orElse(DEFAULT_FAILURE_THRESHOLD);
    return Duration.ofNanos(LongMath.saturatedMultiply(interval.toNanos(), probes));
  }

  private static Group.Security security(Cursor spec, Generation generation) {
    Cursor encryption = spec.field("encryptionAtRest");
    return new Group.Security(
        References.accounts(spec, generation),
        spec.field("secretName").located(),
        spec.get("tls.secretName").located(),
        References.passphrases(spec, generation),
        Optional.of(encryption.field("enabled")).filter(Cursor::isTrue).map(Cursor::path),
        coverage(encryption.field("coverage")),
        encryption.field("existingData").is("LeavePlaintext"));
  }

  private static Set<Group.Coverage> coverage(Cursor coverage) {
    Set<Group.Coverage> covered = EnumSet.allOf(Group.Coverage.class);
    if (coverage.exists()) {
      covered.removeIf(
          part -> coverage.field(UPPER_UNDERSCORE.to(LOWER_CAMEL, part.name())).isFalse());
    }
    return covered;
  }

  private static Group.PodTemplate pods(Cursor spec, Generation generation) {
    List<Cursor> sites = spec.field("sites").items();
    String sidecarResources = generation.either("sidecarResources", "sidecar.resources");
    CopiedParts copied = PodTemplates.copied(spec, spec.get(sidecarResources));
    List<Cursor> containers = copied.extras();
    List<Cursor> resources =
        Stream.concat(
                Stream.concat(sites.stream(), containers.stream())
                    .map(owner -> owner.field("resources")),
                Stream.of(sidecarResources, "backup.resources", "dragonfly.resources")
                    .map(spec::get))
            .filter(Cursor::exists)
            .toList();

    List<Cursor> sizes = new ArrayList<>();
    for (Cursor block : resources) {
      BYTE_RESOURCES.forEach(field -> sizes.add(block.get(field)));
    }
    sites.forEach(site -> sizes.add(site.get("storage.size")));
    for (Cursor profile : spec.get("backup.profiles").items()) {
      sizes.add(Backups.provisioned(profile.get("storage.pvc"), generation).field("size"));
      sizes.add(profile.get("verification.storage.size"));
    }
    sizes.add(spec.get("backup.stagingVolumeSizeLimit"));
    sizes.add(spec.get("dragonfly.maxMemory"));

    Cursor labels = spec.field("podLabels");
    return new Group.PodTemplate(
        copied,
        labels.locate(labels.textMap()),
        resources.stream().map(Amounts::compute).toList(),
        sizes.stream().flatMap(size -> size.located().stream()).toList(),
        PodTemplates.images(spec, containers, generation),
        PodTemplates.security(spec),
        PodTemplates.copiedBlocks(spec),
        spec.get("dragonfly.enabled").isTrue());
  }
}
