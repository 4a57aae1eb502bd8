package io.brprep.internal.bloodraven.group;

import com.google.common.base.CharMatcher;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Located;
import io.brprep.internal.kubernetes.objects.Compute;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A failover group, defaulted. A value that is absent or of the wrong type is empty here, so a
 * refused manifest still has its warnings and its plan.
 *
 * @param sitesByName the first site of each name, in order
 * @param settings the mysqlConf that the sites share, in byte order of its keys
 * @param references the other objects that it needs, a finished restore's left out
 * @param statedPods what its pods are held against; none for a group without a status
 */
public record Group(
    ObjectId id,
    Release release,
    Metadata metadata,
    boolean hasSpec,
    Optional<Image> image,
    Strategy strategy,
    List<Site> sites,
    Map<String, Site> sitesByName,
    List<Setting> settings,
    Dns dns,
    Tuning tuning,
    Security security,
    PodTemplate pods,
    Backup backup,
    List<Restore> restores,
    List<Reference> references,
    StatedPods statedPods,
    Optional<Status> status) {

  public static final FieldPath IMAGE = FieldPath.of("spec", "image");
  public static final FieldPath SITES = FieldPath.of("spec", "sites");

  /**
   * The parts of the object's metadata that matter here.
   *
   * @param generation how often the spec has been stored
   * @param specWritten when it was last stored
   */
  public record Metadata(
      Optional<String> uid,
      Optional<Instant> created,
      Optional<Long> generation,
      Optional<Instant> specWritten,
      boolean deleting,
      Map<String, String> annotations) {}

  /** How changed sites are restarted. */
  public record Strategy(String name, FieldPath path) {
    public static final String ORDERED = "OrderedUpdate";

    public boolean isOrdered() {
      return name.equals(ORDERED);
    }

    public boolean isRecreate() {
      return name.equals("Recreate");
    }
  }

  /** The record that follows the active site. */
  public record Dns(Optional<Located<String>> hostname, long ttlSeconds) {
    /** The hostname as DNS compares it. */
    public Optional<String> canonicalHostname() {
      return hostname.map(
          name -> CharMatcher.is('.').trimTrailingFrom(name.value()).toLowerCase(Locale.ROOT));
    }
  }

  /**
   * Timers and thresholds.
   *
   * @param failureDetection how long the primary is down before the operator fails over
   * @param maxLagWait how long a planned failover stops writes for its target
   * @param defersInCooldown whether a planned failover waits for the cooldown, or is refused
   * @param unparsableDurations the texts in duration fields that the operator cannot decode
   * @param overflowingNumbers the numbers, anywhere in the spec, that exceed their field's 32 bits
   */
  public record Tuning(
      long maxLagSeconds,
      Optional<Located<Long>> readerMaxLagSeconds,
      Optional<Located<Duration>> failoverCooldown,
      Optional<Located<Duration>> leaseTimeout,
      Duration failureDetection,
      Duration maxLagWait,
      boolean defersInCooldown,
      List<Located<String>> unparsableDurations,
      List<Located<Long>> overflowingNumbers) {
    public static final long DEFAULT_MAX_LAG_SECONDS = 300;
  }

  /**
   * Accounts and encryption.
   *
   * @param accounts the name of each role's Secret
   * @param dsnSecret the single Secret that generation 1.6 can use instead
   * @param encryptedAtRest the switch, if it is on
   * @param coverage what is encrypted while it is on
   */
  public record Security(
      Map<Account, Located<String>> accounts,
      Optional<Located<String>> dsnSecret,
      Optional<Located<String>> tlsSecret,
      List<Passphrase> passphrases,
      Optional<FieldPath> encryptedAtRest,
      Set<Coverage> coverage,
      boolean adoptsPlaintext) {
    public boolean encryptsBinlogs() {
      return coverage.contains(Coverage.BINARY_LOG);
    }
  }

  /** The parts of encryption at rest that are settings of mysqld. */
  public enum Coverage {
    TABLES,
    PRIVILEGE_CHECK,
    REDO_LOG,
    UNDO_LOG,
    BINARY_LOG
  }

  /** The MySQL accounts that the operator manages. */
  public enum Account {
    OPERATOR,
    APP,
    READ_ONLY,
    MONITOR,
    BACKUP
  }

  /**
   * What goes into the pods beside MySQL.
   *
   * @param resources every resources block of the spec, the sites' included
   * @param byteSizes every quantity that counts bytes, as it was written
   * @param images every image that a pod of the group runs
   * @param copiedBlocks the security contexts and extra containers, which go into pods as they are
   */
  public record PodTemplate(
      CopiedParts copied,
      Located<Map<String, String>> labels,
      List<Compute> resources,
      List<Located<String>> byteSizes,
      List<Located<Image>> images,
      PodSecurity security,
      List<FieldPath> copiedBlocks,
      boolean dragonfly) {}

  public Group with(Status other) {
    return new Group(
        id,
        release,
        metadata,
        hasSpec,
        image,
        strategy,
        sites,
        sitesByName,
        settings,
        dns,
        tuning,
        security,
        pods,
        backup,
        restores,
        references,
        statedPods,
        Optional.of(other));
  }

  public boolean has(Release.Trait trait) {
    return release.has(trait);
  }

  public Optional<Site> site(String name) {
    return Optional.ofNullable(sitesByName.get(name));
  }

  public List<Site> candidates() {
    return sites.stream().filter(Site::isCandidate).toList();
  }

  /** What the status says or, with no status at all, the first candidate. */
  public Optional<String> activeSite() {
    return status.isPresent()
        ? status.get().activeSite()
        : sites.stream().filter(Site::isCandidate).findFirst().map(Site::name);
  }

  /** Present if the operator wrote the status before it saw the spec that is stored. */
  public Optional<Gap> staleStatus() {
    Optional<Long> observed = status.flatMap(Status::observedGeneration);
    return metadata
        .generation()
        .filter(stored -> observed.isPresent() && observed.get() < stored)
        .map(
            stored ->
                new Gap(
                    Gap.Cause.STALE,
                    "observedGeneration %s of %s".formatted(observed.orElseThrow(), stored),
                    "the operator has not seen the last edit yet"));
  }

  /** Whether a planned failover has been asked for, and has not ended. */
  public boolean hasOpenFailover() {
    return Annotation.PLANNED_FAILOVER.on(this).isPresent()
        || status.flatMap(Status::plannedFailover).filter(run -> !run.hasEnded()).isPresent();
  }

  /** How far a follower may lag. Operator 1.6 takes zero for its default. */
  public long lagLimitSeconds() {
    return tuning.maxLagSeconds() == 0 && release.generation() == Generation.V1_6
        ? Tuning.DEFAULT_MAX_LAG_SECONDS
        : tuning.maxLagSeconds();
  }

  /** The group's mysqlConf, and then each site's. */
  public Stream<Setting> allSettings() {
    return Stream.concat(
        settings.stream(), sites.stream().flatMap(site -> site.settings().stream()));
  }

  /** The name that the operator gives to one of the group's objects, such as a site's Service. */
  public String objectName(String suffix) {
    return "mysql-" + id.name() + "-" + suffix;
  }

  /** The claim that the operator makes for a backup profile. */
  public String ownClaim(String profile) {
    return objectName("backup-" + profile);
  }

  public String taintKey() {
    return release.taintKey(id.namespace(), id.name());
  }

  /** The taint that the operator puts on the nodes of a site that is not writable. */
  public Node.Taint readOnlyTaint() {
    return new Node.Taint(taintKey(), "true", "NoExecute");
  }
}
