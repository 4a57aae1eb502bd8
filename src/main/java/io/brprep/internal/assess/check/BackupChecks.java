package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.Backup;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.values.CronSchedule;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Backup profiles and schedules. */
final class BackupChecks {
  private static final int LONGEST_CRON_JOB_NAME = 52;

  private BackupChecks() {}

  static void pvcBackup(Group group, Findings findings) {
    profilesOn(Backup.Pvc.class, group)
        .forEach(
            profile ->
                findings.add(
                    profile.path().field("storage").field("type"),
                    "backup profile "
                        + profile.name()
                        + " uses storage.type PVC; a backup sharing a failure domain with the data"
                        + " is an assumption, not a backup"));
  }

  static void brokenReference(Group group, Findings findings) {
    if (group.has(Release.Trait.STRICT_ADMISSION)) {
      return;
    }
    Backup backup = group.backup();
    Set<String> profiles = new HashSet<>();
    for (Backup.Profile profile : backup.profiles()) {
      if (!profile.name().isEmpty() && !profiles.add(profile.name())) {
        findings.about(
            profile.path().field("name"),
            "a second profile named " + profile.name() + " is ignored");
      }
    }
    Set<String> schedules = new HashSet<>();
    for (Backup.Schedule schedule : backup.schedules()) {
      if (!schedule.name().isEmpty() && !schedules.add(schedule.name())) {
        findings.about(
            schedule.path().field("name"),
            "a second schedule named " + schedule.name() + " is ignored");
      }
      schedule
          .profile()
          .filter(name -> !profiles.contains(name.value()))
          .ifPresent(
              name ->
                  findings.about(
                      name.path(),
                      "no profile is named " + name.value() + ", so this backup fails"));
    }
    backup
        .pitr()
        .filter(pitr -> backup.archive().isEmpty())
        .ifPresent(
            pitr ->
                findings.about(
                    pitr.path().field("profileName"),
                    pitr.profile()
                            .map(name -> "no profile is named " + name)
                            .orElse("no profile is given")
                        + ", so no binlog is archived"));
  }

  static void invalidCron(Group group, Findings findings) {
    for (Backup.Schedule schedule : group.backup().schedules()) {
      cron(schedule.cron(), findings);
      String cronJob = group.objectName("backup-" + schedule.name());
      if (group.release().generation() == Generation.V1_6
          && cronJob.length() > LONGEST_CRON_JOB_NAME) {
        findings.about(
            schedule.path().field("name"),
            "the name of its CronJob, %s, is longer than %s characters"
                .formatted(Words.abridge(cronJob), LONGEST_CRON_JOB_NAME),
            Optional.of("Shorten the schedule's name."));
      }
    }
    for (Backup.Profile profile : group.backup().profiles()) {
      profile
          .verification()
          .ifPresent(
              cron -> {
                if (cron.schedule().isEmpty() && !group.has(Release.Trait.STRICT_ADMISSION)) {
                  findings.about(
                      cron.path().field("schedule"),
                      "verification is enabled, but has no schedule");
                }
                cron(cron, findings);
              });
    }
  }

  private static void cron(Backup.Cron cron, Findings findings) {
    cron.schedule()
        .flatMap(CronSchedule::fault)
        .ifPresent(fault -> findings.about(cron.path().field("schedule"), fault));
    cron.timeZone()
        .flatMap(CronSchedule::timeZoneFault)
        .ifPresent(fault -> findings.about(cron.path().field("timeZone"), fault));
  }

  static void unscheduled(Group group, Findings findings) {
    if (!takesDumps(group)) {
      findings.add(group.backup().path().field("schedules"), "no backup schedule is active");
    }
  }

  static void pitrWithoutDump(Group group, Findings findings) {
    if (group.backup().pitr().isPresent() && !takesDumps(group)) {
      findings.about(
          group.backup().pitr().get().path(),
          "binary logs are archived, but no schedule takes a dump to replay them on");
    }
  }

  private static boolean takesDumps(Group group) {
    return group.backup().schedules().stream().anyMatch(schedule -> !schedule.cron().suspended());
  }

  static void unverified(Group group, Findings findings) {
    List<Backup.Profile> profiles = group.backup().profiles();
    if (!profiles.isEmpty()
        && profiles.stream()
            .flatMap(profile -> profile.verification().stream())
            .allMatch(Backup.Cron::suspended)) {
      findings.add(
          group.backup().path().field("profiles"),
          "no backup profile is verified by a test restore");
    }
  }

  static void unencrypted(Group group, Findings findings) {
    profilesOn(Backup.S3.class, group)
        .filter(profile -> !profile.encrypted())
        .forEach(
            profile ->
                findings.add(
                    profile.path(),
                    "backup profile " + profile.name() + " writes to S3 without encryption"));
  }

  private static Stream<Backup.Profile> profilesOn(
      Class<? extends Backup.Storage> kind, Group group) {
    return group.backup().profiles().stream()
        .filter(profile -> profile.storage().filter(kind::isInstance).isPresent());
  }
}
