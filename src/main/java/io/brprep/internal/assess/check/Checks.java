package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.health.Reason;
import io.brprep.internal.bloodraven.view.Peers;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Unchecked;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Every check, in one explicit list. Each reports under exactly one rule. */
public final class Checks {
  /** The findings in the catalogue's order, and the checks that gave no full answer. */
  public record Outcome(List<Finding> findings, List<Unchecked> unchecked) {}

  /**
   * A rule and the code that looks for it.
   *
   * @param offline what to report in its place when no cluster is read, if it needs one
   */
  record Check(Rule rule, Body body, Optional<Unchecked> offline) {}

  /** The settings are those of the subject's group, read once for all the checks. */
  interface Body {
    void run(Subject subject, GroupSettings settings, Findings findings);
  }

  static final List<Check> ALL =
      Stream.of(
              ofSubject(Rule.FLOATING_TAG, ImageChecks::floatingTag),
              ofGroup(Rule.PVC_BACKUP, BackupChecks::pvcBackup),
              ofGroup(Rule.QOS, PodChecks::qos),
              ofGroup(Rule.READER_LAG, FailoverChecks::readerLag),
              ofGroup(Rule.ENCRYPTION_WITHOUT_BACKUP, SecurityChecks::encryptionWithoutBackup),
              ofGroup(Rule.RECREATE, FailoverChecks::recreate),
              ofGroup(Rule.BACKUP_REFERENCE_BROKEN, BackupChecks::brokenReference),
              ofGroup(Rule.BACKUP_CRON_INVALID, BackupChecks::invalidCron),
              ofGroup(Rule.DURATION_UNPARSABLE, FailoverChecks::unparsableDuration),
              ofGroup(Rule.ADDRESS_INVALID, AddressChecks::invalid),
              ofGroup(Rule.ADDRESS_DUPLICATE, AddressChecks::duplicate),
              ofGroup(Rule.NAME_UNUSABLE, AddressChecks::unusableName),
              ofMyCnf(Rule.MYSQLCONF_IGNORED, SettingChecks::ignored),
              ofMyCnf(Rule.MYSQLCONF_BREAKS_REPLAY, SettingChecks::breaksReplay),
              ofMyCnf(Rule.MYSQLCONF_NOT_DURABLE, SettingChecks::notDurable),
              new Check(Rule.MYSQLCONF_UNRUNNABLE, SettingChecks::unrunnable, Optional.empty()),
              new Check(
                  Rule.TIME_ZONE_NEEDS_TABLES,
                  StartChecks::timeZoneWithoutTables,
                  Optional.empty()),
              ofGroup(Rule.NUMBER_OVERFLOWS, FailoverChecks::overflowingNumber),
              ofSubject(Rule.POD_TEMPLATE_INVALID, TemplateChecks::invalid),
              ofGroup(Rule.PITR_ENCRYPTED_BINLOG, RecoveryChecks::encryptedBinlog),
              ofGroup(Rule.PITR_REPLAY_REFUSED, RecoveryChecks::refusedReplay),
              ofGroup(Rule.PITR_ON_OWNED_CLAIM, RecoveryChecks::ownedClaim),
              ofGroup(Rule.OPERATOR_ACCOUNT_SHARED, SecurityChecks::sharedOperatorAccount),
              ofGroup(Rule.SPEC_MISSING, PodChecks::missingSpec),
              ofGroup(Rule.RESTORE_IN_PLACE_ARMED, RecoveryChecks::armedRestore),
              new Check(Rule.MYSQLCONF_UNKNOWN, StartChecks::unknown, Optional.empty()),
              new Check(Rule.MYSQLCONF_INVALID, StartChecks::invalid, Optional.empty()),
              ofMyCnf(Rule.MYSQLCONF_MISREAD, StartChecks::misread),
              ofSubject(Rule.MYSQLCONF_INIT_ONLY, StartChecks::initOnly),
              ofGroup(Rule.IMAGE_INVALID, ImageChecks::invalid),
              ofGroup(Rule.VERSION_TOO_OLD, ImageChecks::tooOld),
              ofGroup(Rule.VERSION_IMPLAUSIBLE, ImageChecks::implausible),
              ofGroup(Rule.PITR_WITHOUT_DUMP, BackupChecks::pitrWithoutDump),
              ofGroup(Rule.SECURITY_CONTEXT_UNRUNNABLE, SecurityContextChecks::unrunnable),
              ofGroup(Rule.FS_GROUP_MISSING, SecurityContextChecks::withoutFsGroup),
              ofGroup(Rule.QUANTITY_IN_MILLIBYTES, PodChecks::millibytes),
              ofGroup(Rule.QUANTITY_ALWAYS_DRIFTS, PodChecks::alwaysDrifts),
              ofGroup(Rule.BACKUP_UNSCHEDULED, BackupChecks::unscheduled),
              ofGroup(Rule.BACKUP_UNVERIFIED, BackupChecks::unverified),
              ofGroup(Rule.PITR_OFF, RecoveryChecks::pitrOff),
              ofGroup(Rule.BACKUP_UNENCRYPTED, BackupChecks::unencrypted),
              ofGroup(Rule.TLS_OFF, SecurityChecks::tlsOff),
              ofGroup(Rule.CREDENTIALS_NOT_SEPARATED, SecurityChecks::accountsNotSeparated),
              ofGroup(Rule.FAILOVER_TIMERS, FailoverChecks::timers),
              ofGroup(Rule.CANDIDATES_ONE_ZONE, FailoverChecks::oneZone),
              ofGroup(Rule.IMAGE_UNSUPPORTED, ImageChecks::unsupported),
              live(Rule.SELECTOR_MATCHES_NO_NODE, NodeChecks::selectorMatchesNoNode),
              live(Rule.SELECTORS_OVERLAP, NodeChecks::selectorsOverlap),
              live(Rule.ZONE_HAS_NO_NODE, NodeChecks::zoneHasNoNode),
              live(Rule.SITE_UNSCHEDULABLE, PlacementChecks::unschedulableSite),
              live(Rule.EVICTS_ANOTHER_GROUP, EvictionChecks::evictsAnotherGroup),
              live(Rule.EVICTION_STRANDS_POD, EvictionChecks::strandsPod),
              live(Rule.EVICTION_LOSES_POD, EvictionChecks::losesPod),
              live(Rule.SITE_POD_REFUSED, RestartChecks::podRefused),
              live(Rule.CLAIM_DELETING, RestartChecks::claimDeleting),
              live(Rule.SECRET_UNUSABLE, SecretChecks::unusable),
              live(Rule.SECRET_MISSING, ReferenceChecks::missingSecret),
              live(Rule.SECRET_KEY_MISSING, ReferenceChecks::missingKey),
              live(Rule.CERTIFICATE_NAMES, CertificateChecks::names),
              live(Rule.CERTIFICATE_EXPIRED, CertificateChecks::expired),
              live(Rule.CERTIFICATE_EXPIRING, CertificateChecks::expiring),
              live(Rule.STORAGE_CLASS_MISSING, StorageChecks::missingClass),
              live(Rule.STORAGE_CLASS_UNSUITED, StorageChecks::unsuitedClass),
              live(Rule.CLAIM_MISSING, ReferenceChecks::missingClaim),
              live(Rule.SERVICE_ACCOUNT_MISSING, ReferenceChecks::missingServiceAccount),
              live(Rule.RESTORE_SOURCE_UNUSABLE, ReferenceChecks::unusableRestoreSource),
              live(Rule.DNS_CRD_MISSING, SharingChecks::missingDnsDefinition),
              live(Rule.HOSTNAME_SHARED, SharingChecks.shared(Peers.Kind.HOSTNAME)),
              live(Rule.ADDRESS_SHARED, SharingChecks.shared(Peers.Kind.ADDRESS)),
              live(Rule.ARCHIVE_SHARED, SharingChecks.shared(Peers.Kind.ARCHIVE)),
              ofSubject(Rule.GROUP_DELETING, HealthChecks::deleting),
              live(Rule.OPERATOR_NOT_RUNNING, HealthChecks.each(Reason.Kind.OPERATOR_NOT_RUNNING)),
              ofSubject(Rule.SPLIT_BRAIN, HealthChecks.each(Reason.Kind.SPLIT_BRAIN)),
              ofSubject(Rule.NO_PRIMARY, HealthChecks.each(Reason.Kind.NO_PRIMARY)),
              ofSubject(Rule.SITE_DIVERGENT, HealthChecks.each(Reason.Kind.SITE_DIVERGENT)),
              ofSubject(Rule.FAILOVER_DISABLED, HealthChecks.each(Reason.Kind.FAILOVER_HELD)),
              ofSubject(Rule.KEYRING_AT_RISK, HealthChecks.each(Reason.Kind.KEYRING_AT_RISK)),
              ofSubject(Rule.BOOTSTRAP_FAILED, HealthChecks.each(Reason.Kind.CLONE_FAILED)),
              ofSubject(Rule.RESTORE_FAILED, HealthChecks.each(Reason.Kind.RESTORE_FAILED)),
              ofSubject(
                  Rule.STORAGE_GROWTH_FAILED, HealthChecks.each(Reason.Kind.VOLUME_GROWTH_FAILED)),
              live(Rule.DNS_NOT_PUBLISHED, HealthChecks.each(Reason.Kind.DNS_NOT_PUBLISHED)),
              ofSubject(Rule.SITE_UNREACHABLE, HealthChecks.each(Reason.Kind.SITE_UNREACHABLE)),
              ofSubject(Rule.GROUP_DEGRADED, HealthChecks.each(Reason.Kind.DEGRADED)),
              ofSubject(Rule.OPERATION_IN_PROGRESS, HealthChecks::operationInProgress),
              live(Rule.ROLLOUT_PENDING, HealthChecks::rolloutPending),
              live(Rule.DORMANT_EDIT_PENDING, HealthChecks::dormantEditPending),
              live(Rule.CERTIFICATE_RENEWS, HealthChecks::certificateRenews),
              ofSubject(Rule.ROLLOUT_IN_PROGRESS, HealthChecks::rolloutInProgress),
              ofSubject(Rule.ROLLOUT_STALLED, HealthChecks.each(Reason.Kind.UPDATE_STALLED)),
              ofSubject(Rule.NO_UPGRADE_PATH, ChangeChecks::noUpgradePath),
              ofSubject(Rule.REQUEST_REFUSED, OperationChecks::requestRefused),
              ofSubject(Rule.REQUEST_IN_MANIFEST, OperationChecks::requestInManifest),
              ofSubject(Rule.DRAIN_STOPS_WRITES, OperationChecks::drainStopsWrites),
              ofSubject(Rule.DRAIN_FORCES_FAILOVER, OperationChecks::drainForcesFailover),
              ofSubject(Rule.DRAIN_BLOCKED, EvictionChecks::drainBlocked),
              ofSubject(Rule.GROUP_UNHEALTHY, HealthChecks::unhealthy),
              ofSubject(Rule.STANDBY_LAGGING, LagChecks::laggingStandby),
              ofSubject(Rule.VERSION_DOWNGRADE, ImageChecks::downgrade),
              ofSubject(Rule.VERSION_SKIPS_LTS, ImageChecks::skipsLts),
              ofSubject(Rule.VERSION_ONE_WAY, ImageChecks::oneWay),
              ofSubject(Rule.TARGET_FLOATING_TAG, ImageChecks::floatingTarget),
              ofSubject(Rule.ENCRYPTION_DROPPED, SecurityChecks::encryptionDropped),
              ofSubject(Rule.APPLY_RECREATES, DeliveryChecks::recreates),
              ofSubject(Rule.CHANGE_IGNORED, ChangeChecks::ignored),
              ofSubject(Rule.CHANGE_DORMANT, ChangeChecks::dormant),
              ofSubject(Rule.CHANGE_REVERTS_EDIT, ChangeChecks::revertsEdit))
          .sorted(Comparator.comparing(Check::rule))
          .toList();

  private static final Set<Rule> OF_SECRETS =
      Set.of(
          Rule.SECRET_MISSING,
          Rule.SECRET_KEY_MISSING,
          Rule.SECRET_UNUSABLE,
          Rule.CERTIFICATE_NAMES,
          Rule.CERTIFICATE_EXPIRED,
          Rule.CERTIFICATE_EXPIRING);

  private Checks() {}

  public static Outcome run(Subject subject) {
    List<Finding> found = new ArrayList<>();
    List<Unchecked> unchecked = new ArrayList<>();
    var settings = new GroupSettings(subject.group());
    for (Check check : subject.proposal().isDeletion() ? List.<Check>of() : ALL) {
      if (check.offline().isPresent() && lacksCluster(check, subject)) {
        unchecked.add(check.offline().get());
      } else if (subject.group().hasSpec() || check.rule() == Rule.SPEC_MISSING) {
        var findings = new Findings(check.rule());
        check.body().run(subject, settings, findings);
        found.addAll(findings.found());
        findings.unchecked().ifPresent(unchecked::add);
      }
    }
    return new Outcome(found, unchecked);
  }

  /** With --from, the Secrets in the input can be checked without one. */
  private static boolean lacksCluster(Check check, Subject subject) {
    return subject.cluster().isOffline()
        && (!subject.cluster().hasBroughtSecrets() || !OF_SECRETS.contains(check.rule()));
  }

  private static Check ofMyCnf(Rule rule, BiConsumer<SiteSettings, Findings> body) {
    return new Check(
        rule,
        (subject, settings, findings) ->
            settings.forEach(findings, file -> body.accept(file, findings)),
        Optional.empty());
  }

  private static Check ofGroup(Rule rule, BiConsumer<Group, Findings> body) {
    return ofSubject(rule, (subject, findings) -> body.accept(subject.group(), findings));
  }

  private static Check ofSubject(Rule rule, BiConsumer<Subject, Findings> body) {
    return new Check(
        rule, (subject, settings, findings) -> body.accept(subject, findings), Optional.empty());
  }

  private static Check live(Rule rule, BiConsumer<Subject, Findings> body) {
    return new Check(
        rule,
        (subject, settings, findings) -> body.accept(subject, findings),
        Optional.of(Unchecked.of(rule.id(), Gap.offline("pass --live"))));
  }
}
