package io.brprep.internal.bloodraven.group;

import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Located;
import java.util.List;
import java.util.Optional;

/**
 * A group's backup settings.
 *
 * @param pitr present while point-in-time recovery is enabled
 */
public record Backup(
    FieldPath path, List<Profile> profiles, List<Schedule> schedules, Optional<Pitr> pitr) {
  /**
   * Where and how dumps are made.
   *
   * @param partial whether a dump leaves schemas out or is not consistent
   * @param verification its schedule, if verification is enabled
   * @param verificationClass the StorageClass that a verification loads onto, if one is named
   * @param verifiedReplay the replay that a verification would run
   */
  public record Profile(
      FieldPath path,
      String name,
      Optional<Storage> storage,
      boolean encrypted,
      boolean partial,
      Optional<Cron> verification,
      Optional<Located<String>> verificationClass,
      Optional<Restore.Replay> verifiedReplay) {}

  /** A recurring backup. */
  public record Schedule(
      FieldPath path, String name, Optional<Located<String>> profile, Cron cron) {}

  /** When a CronJob runs. The schedule is empty if it is absent or not text. */
  public record Cron(
      FieldPath path, Optional<String> schedule, Optional<String> timeZone, boolean suspended) {}

  /** The archiving of binary logs. */
  public record Pitr(FieldPath path, Optional<String> profile, Optional<String> maxBinlogSize) {}

  /** A place for dumps. */
  public sealed interface Storage {
    /** A name for the place that two groups would share; empty if it is the group's own. */
    Optional<String> place(String namespace);
  }

  /** A bucket. The prefix has no slash at either end; the endpoint is empty for AWS. */
  public record S3(String endpoint, String bucket, String prefix) implements Storage {
    @Override
    public Optional<String> place(String namespace) {
      return Optional.of((endpoint.isEmpty() ? "s3:/" : endpoint) + "/" + bucket + "/" + prefix);
    }
  }

  /** A claim: an existing one if it is named, else one that the operator creates. */
  public record Pvc(
      FieldPath path,
      Optional<String> claim,
      String subPath,
      Optional<Located<String>> storageClass)
      implements Storage {
    @Override
    public Optional<String> place(String namespace) {
      return claim.map(name -> "claim " + namespace + "/" + name + "/" + subPath);
    }
  }

  public Optional<Profile> profile(String name) {
    return profiles.stream().filter(profile -> profile.name().equals(name)).findFirst();
  }

  /** The profile that binary logs are archived to. */
  public Optional<Profile> archive() {
    return pitr.flatMap(Pitr::profile).flatMap(this::profile);
  }
}
