package io.brprep.internal.core;

import static io.brprep.internal.core.Severity.ADVICE;
import static io.brprep.internal.core.Severity.DEFECT;
import static io.brprep.internal.core.Severity.REJECT;
import static io.brprep.internal.core.Severity.RISK;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The catalogue: every finding's id, severity, reason and remedy. Findings are reported in this
 * order. An id is a promise to scripts, so a constant is never renamed.
 */
public enum Rule {
  // The nine rules.
  CREDENTIALS_MODE(
      REJECT,
      "The operator needs one source of MySQL accounts, and cannot choose between two.",
      "Set spec.credentials and remove spec.secretName."),
  SITE_COUNT(
      REJECT,
      "A group fails over between sites, so it needs two, and the definition allows sixteen.",
      "List 2 to 16 sites."),
  SITE_NAMES(
      REJECT,
      "A site's Deployment, Services and claim are named after it.",
      "Give each site its own name."),
  TWO_CANDIDATES(
      REJECT,
      "Only a primary candidate is ever promoted, so with one there is nowhere to fail over to.",
      "Make a second site a primary candidate."),
  SITE_PRIORITIES(
      REJECT,
      "The priorities pick the winner of a split brain, and only a primary candidate can win.",
      "List only the names of primary candidates."),
  SITE_FIELDS(
      REJECT,
      "Any site but a reader needs an address for DNS and a selector for the nodes that the"
          + " operator taints.",
      "Add the address and taintNodeSelector, or make the site a reader."),
  PEER_INTERVAL(
      REJECT,
      "Sidecars may not poll their peers more than once a second.",
      "Write a Go duration of 1s or more; the default is 5s."),
  LEASE_MINIMUM(
      REJECT,
      "A lease shorter than three seconds would fence a primary on any hiccup.",
      "Write a Go duration of 3s or more; the default is 20s."),
  LEASE_RATIO(
      REJECT,
      "A primary must be able to miss several peer checks before it fences itself. An unset value"
          + " counts as its default.",
      "Raise leaseTimeout (default 20s) or lower peerCheckInterval (default 5s)."),

  // The rest of admission.
  VERSION_NOT_SERVED(
      REJECT,
      "The definition does not serve the manifest's apiVersion.",
      "Use a version that this operator serves."),
  UNKNOWN_FIELD(
      REJECT,
      "kubectl asks for strict validation, under which a field that the definition lacks is"
          + " refused.",
      "Correct the field's name, or remove it."),
  WRONG_TYPE(
      REJECT,
      "The value is not of the type or format that the definition gives the field.",
      "Write a value of that type."),
  MISSING_FIELD(
      REJECT,
      "The definition requires the field and has no default for it. A null counts as absent.",
      "Add the field."),
  INVALID_VALUE(
      REJECT,
      "The value is outside the range, length, pattern or set of choices that the field allows.",
      "Write a value that the field allows."),
  DUPLICATE_ENTRY(
      REJECT,
      "The list is a set, or is keyed, and holds one entry twice.",
      "Remove or rename the repeat."),
  CROSS_FIELD(
      REJECT,
      "The definition has a rule about several fields together, and they contradict it.",
      "Change one of the fields that the message names."),
  UPDATE_FORBIDDEN(
      REJECT,
      "The value would be admitted in a new group, but may not replace the stored one.",
      "Keep the stored value, or create a new group from a backup."),
  DEFINITION_RULE(
      REJECT,
      "A CEL rule of the installed or supplied definition fails.",
      "Do as the rule's message says."),
  APPLY_CONFLICT(
      REJECT,
      "A server-side apply may not change a value that another field manager set, unless it is"
          + " forced.",
      "Write the stored value, leave the field out, or apply with --force-conflicts."),
  APPLY_REFUSED(
      REJECT,
      "The definition admits the group, but kubectl or the server refuses this way of applying it,"
          + " as with a stale resourceVersion, or a null in a server-side apply.",
      "Remove the field from the file."),

  // The six risks.
  FLOATING_TAG(
      RISK,
      "A tag such as latest or 9 moves, so any pod restart can start another MySQL on the same"
          + " data.",
      "Pin a full version, such as mysql:9.7.1, or a digest."),
  PVC_BACKUP(
      RISK,
      "A backup on a claim is lost together with the cluster or storage that it is meant to"
          + " outlive.",
      "Move this profile to S3 storage outside the cluster, or replace it with one that is there."),
  QOS(
      RISK,
      "Under node pressure the kubelet first evicts pods that use more than they request.",
      "Give CPU and memory equal requests and limits."),
  READER_LAG(
      RISK,
      "The reader endpoint would serve data that the group itself counts as too stale.",
      "Set readOnlyMaxLagSeconds no higher than maxLagSeconds."),
  ENCRYPTION_WITHOUT_BACKUP(
      RISK,
      "Encrypted data is lost with its keyring, and without a backup nothing else holds it.",
      "Add a backup profile, and verify it."),
  RECREATE(
      RISK,
      "Recreate restarts all changed sites together, the primary included, with no handoff and no"
          + " health gate.",
      "Use OrderedUpdate, the default."),

  // Offline hazards.
  BACKUP_REFERENCE_BROKEN(
      DEFECT,
      "Operator 1.6 admits a schedule or PITR setting that names no profile, and names that repeat."
          + " That backup fails, no binlog is archived, or the twin is ignored.",
      "Name an existing profile, and give each profile and schedule its own name."),
  BACKUP_CRON_INVALID(
      DEFECT,
      "Kubernetes refuses the CronJob, so nothing runs, and the operator does not get to the"
          + " schedules after it.",
      "Write five cron fields or a macro such as @daily, and an IANA time zone."),
  NUMBER_OVERFLOWS(
      DEFECT,
      "The operator keeps this field in 32 bits and cannot decode a larger number. Kubernetes 1.36"
          + " refuses it; earlier versions store it.",
      "Write a number no larger than 2147483647."),
  DURATION_UNPARSABLE(
      DEFECT,
      "Operator 1.6 admits any text as a duration. One group that it cannot decode fails its whole"
          + " list, and then it manages no group at all.",
      "Write a Go duration, such as 45s or 24h."),
  ADDRESS_INVALID(
      DEFECT,
      "The operator publishes an A record, which needs a DNS name and an IPv4 address.",
      "Correct the hostname or the address."),
  ADDRESS_DUPLICATE(
      DEFECT,
      "With a shared address a failover leaves DNS as it was; with a shared node port the second"
          + " Service is refused.",
      "Give each site its own."),
  NAME_UNUSABLE(
      DEFECT,
      "Service names are built from the group's and the site's. This one collides with another"
          + " Service or is no DNS label.",
      "Rename the site before the group is created."),
  MYSQLCONF_IGNORED(
      DEFECT,
      "The operator owns this setting and overrides it, mostly in silence.",
      "Remove the key. Load plugins with loose-plugin-load-add."),
  MYSQLCONF_BREAKS_REPLAY(
      DEFECT,
      "Filtered or partial binary logs leave a promoted replica, or a point-in-time restore,"
          + " without some of the data.",
      "Remove the key."),
  MYSQLCONF_NOT_DURABLE(
      DEFECT,
      "Unless the binary log is synced at each commit, a crash loses transactions that clients saw"
          + " succeed.",
      "Remove sync_binlog; the operator sets it to 1."),
  MYSQLCONF_UNRUNNABLE(
      DEFECT,
      "With this setting the probes cannot reach mysqld, it takes no writes, or it outgrows its"
          + " memory limit and is killed.",
      "Remove the key, or lower its value."),
  POD_TEMPLATE_INVALID(
      DEFECT,
      "The group is admitted, but Kubernetes refuses the workload that the operator builds from"
          + " it.",
      "Correct the field that the finding names."),
  PITR_ENCRYPTED_BINLOG(
      DEFECT,
      "Before operator 1.8 the archiver cannot read encrypted binary logs, so nothing is archived.",
      "Set encryptionAtRest.coverage.binaryLog to false, or run operator 1.8."),
  PITR_REPLAY_REFUSED(
      DEFECT,
      "The operator will refuse this point-in-time replay at the moment when it is needed.",
      "Replay onto full, consistent dumps, with backup.pitr enabled. Restore into a new group that"
          + " archives to its own prefix."),
  PITR_ON_OWNED_CLAIM(
      DEFECT,
      "Every site's pod mounts the archive, and the claim that the operator creates can attach in"
          + " one place only.",
      "Archive to S3, or name a ReadWriteMany claim."),
  OPERATOR_ACCOUNT_SHARED(
      DEFECT,
      "When the operator sets the application's grants on that account, it revokes its own admin"
          + " rights.",
      "Give the application its own Secret and user."),
  SPEC_MISSING(
      DEFECT,
      "Operator 1.6 admits a group without a spec, and can run nothing from it.",
      "Add the spec, or check its indentation."),
  RESTORE_IN_PLACE_ARMED(
      RISK,
      "A restoreInPlace whose confirm time has not been used yet drops the live data and loads the"
          + " backup.",
      "Remove spec.restoreInPlace, unless that is what you mean to do now."),
  MYSQLCONF_UNKNOWN(
      DEFECT,
      "mysqld refuses to start on an option or sql_mode value that it does not know.",
      "Correct or remove it. A key behind loose- is tolerated."),
  MYSQLCONF_INVALID(
      DEFECT,
      "mysqld refuses to start on this value, so the first site that restarts stays down.",
      "Correct the value. The prefix loose- does not excuse it."),
  MYSQLCONF_MISREAD(
      RISK,
      "mysqld starts, but with another value than the one that was meant.",
      "Write ON or OFF for a switch, and a plain number within its range for a size, count or"
          + " time. Put either in quotes."),
  IMAGE_INVALID(
      DEFECT,
      "The API server admits any text as an image, but no container runtime takes this one.",
      "Write REGISTRY/REPOSITORY:TAG, with the repository in lower case and any digest in full."),
  VERSION_TOO_OLD(
      DEFECT,
      "The operator seeds sites with the clone plugin and writes options that MySQL 5.7 and"
          + " earlier do not have.",
      "Run a 9.7.x image, and load a dump of the old data into it."),
  VERSION_IMPLAUSIBLE(
      RISK,
      "MySQL never uses this version number, so the image most likely cannot be pulled.",
      "Name a version that exists, such as 9.7.2. The tag may lack a dot."),
  PITR_WITHOUT_DUMP(
      RISK,
      "Point-in-time recovery replays archived binary logs on a dump, and no schedule takes one.",
      "Add an entry to backup.schedules, or resume a suspended one."),
  SECURITY_CONTEXT_UNRUNNABLE(
      DEFECT,
      "The operator passes security contexts on as they are, and MySQL cannot start under this"
          + " one.",
      "Leave the root file system writable. For the official image, set runAsUser, runAsGroup and"
          + " fsGroup to 999."),
  FS_GROUP_MISSING(
      RISK,
      "Most drivers make a new volume for root, so a MySQL that is not root cannot fill it.",
      "Set podSecurityContext.fsGroup, with fsGroupChangePolicy OnRootMismatch."),
  QUANTITY_IN_MILLIBYTES(
      DEFECT, "The suffix m means thousandths, so 16000m of memory is 16 bytes.", "Write Mi or M."),
  QUANTITY_ALWAYS_DRIFTS(
      RISK,
      "By a deduction from the operator's code, a binary fraction such as 1.5Gi never hashes the"
          + " same twice, so its site restarts again and again. This was not observed.",
      "Write a whole number, such as 1536Mi."),
  BACKUP_UNSCHEDULED(
      ADVICE,
      "Without an active schedule, backups happen only when somebody remembers.",
      "Add an entry to backup.schedules that names a profile, or resume a suspended one."),
  BACKUP_UNVERIFIED(
      ADVICE,
      "A backup that was never loaded is not known to restore.",
      "Enable verification on a profile, with a schedule that is not suspended."),
  PITR_OFF(
      ADVICE,
      "Without archived binary logs, recovery stops at the last dump.",
      "Enable backup.pitr, with a profileName to archive to."),
  BACKUP_UNENCRYPTED(
      ADVICE,
      "Whoever can read the bucket can read the database.",
      "Add encryption to the profile. If it archives binary logs already, give it a new prefix"
          + " too."),
  TLS_OFF(
      ADVICE,
      "Client and replication traffic crosses the network in plain text.",
      "Add spec.tls with a secretName. Operator 1.6 also requires an issuerRef."),
  CREDENTIALS_NOT_SEPARATED(
      ADVICE,
      "An account that serves several roles has the privileges of all of them.",
      "Name five different Secrets under spec.credentials, in the place of any spec.secretName."),
  FAILOVER_TIMERS(
      ADVICE,
      "A short cooldown lets failovers cascade, and a long lease keeps an isolated primary writable"
          + " after DNS has moved.",
      "Keep the defaults: failoverCooldown 5m, leaseTimeout 20s and peerCheckInterval 5s."),
  CANDIDATES_ONE_ZONE(
      ADVICE,
      "One zone's outage takes every site that could be primary.",
      "Have a primary candidate in another zone. A stored site cannot move to one."),
  IMAGE_UNSUPPORTED(
      ADVICE,
      "The operator supports MySQL 9.7 only, and checks no version itself.",
      "Run a 9.7.x image."),

  // Against the cluster.
  SELECTOR_MATCHES_NO_NODE(
      DEFECT,
      "The operator then taints nothing and reports nothing, so applications stay at a demoted"
          + " site.",
      "Correct taintNodeSelector, or label the site's nodes."),
  SELECTORS_OVERLAP(
      DEFECT,
      "Sites share one taint key, so on a shared node the last change wins: pods are evicted from"
          + " the active site, or stay at a standby.",
      "Select a separate set of nodes for each site."),
  ZONE_HAS_NO_NODE(
      DEFECT,
      "The zone alone places a site's MySQL pod, which stays Pending.",
      "Use a value of the nodes' topology.kubernetes.io/zone label."),
  SITE_UNSCHEDULABLE(
      DEFECT,
      "A site's old pod is stopped before its new one is placed. With no node for the new one, the"
          + " site stays down and the update stalls.",
      "Add or uncordon a node in the site's zone, or ask for resources that its nodes have."),
  SITE_POD_REFUSED(
      DEFECT,
      "A site's old pod is stopped before its new one is admitted, by the namespace's rules of"
          + " today. If they refuse it, the site stays down and the update stalls.",
      "Bring the site's resources or security contexts within the rule, or change the rule. Only a"
          + " LimitRange can give the operator's init container a limit."),
  CLAIM_DELETING(
      DEFECT,
      "Kubernetes keeps a deleted claim only while a pod uses it. The restart releases it, and the"
          + " site comes back empty.",
      "Set the volume's reclaim policy to Retain and take a backup. Then move the primary away from"
          + " the site, and replace its claim by itself."),
  EVICTS_ANOTHER_GROUP(
      DEFECT,
      "A group's MySQL tolerates only its own taint, so another group's promotion evicts it,"
          + " primary or not.",
      "Keep the other group's MySQL off the nodes that this group's taintNodeSelector matches."),
  EVICTION_STRANDS_POD(
      DEFECT,
      "A taint or a drain evicts a pod whether or not another node will take it. With none, its"
          + " replacement stays Pending.",
      "Add nodes or room that the pod can use. Groups that share their application nodes must move"
          + " together, as --waves plans it."),
  EVICTION_LOSES_POD(
      RISK,
      "An evicted pod without a controller is gone for good. A Job counts its evicted pod as a"
          + " failure, and fails once it has no retry left.",
      "Wait until the pod has finished, give it a controller or its Job more retries, or let it"
          + " tolerate the taint."),
  SECRET_MISSING(
      DEFECT,
      "Without an account's Secret the operator stops reconciling the group; without another, the"
          + " pods or Jobs that mount it cannot start.",
      "Create the Secret in the group's namespace."),
  SECRET_KEY_MISSING(
      DEFECT,
      "A Secret without a key that the operator reads is as good as missing.",
      "Add the key to the Secret."),
  SECRET_UNUSABLE(
      DEFECT,
      "Nobody can connect with a certificate that its key or its authority does not fit, and no"
          + " replica can log in with a password of over 32 characters.",
      "Store the certificate with its own key and its issuer's certificate, or shorten the"
          + " password."),
  CERTIFICATE_NAMES(
      DEFECT,
      "Clients verify these names, and a sidecar whose site is not among them cannot fence it.",
      "Reissue the certificate for every site's Service and the primary Service."),
  CERTIFICATE_EXPIRED(
      DEFECT,
      "Clients, replicas and sidecars refuse a certificate outside its period of validity.",
      "Renew the certificate. New contents restart every site."),
  CERTIFICATE_EXPIRING(
      ADVICE,
      "The certificate ends within 14 days, and its renewal restarts every site.",
      "Renew it in a window of your choice."),
  STORAGE_CLASS_MISSING(
      DEFECT,
      "A claim for a class that does not exist stays Pending.",
      "Name an existing StorageClass, or create it."),
  STORAGE_CLASS_UNSUITED(
      ADVICE,
      "A database volume should outlive its claim, be created in its pod's zone, and be able to"
          + " grow.",
      "Use a class with Retain, WaitForFirstConsumer and allowVolumeExpansion."),
  CLAIM_MISSING(
      DEFECT,
      "The operator does not create a claim that is given by name, and the Jobs that mount it stay"
          + " Pending.",
      "Create the claim in the group's namespace."),
  SERVICE_ACCOUNT_MISSING(
      DEFECT,
      "Kubernetes creates no pod for a ServiceAccount that does not exist.",
      "Create the ServiceAccount in the group's namespace."),
  RESTORE_SOURCE_UNUSABLE(
      DEFECT,
      "A restore starts only from a MysqlBackup that exists and has succeeded.",
      "Name a backup whose phase is Succeeded."),
  DNS_CRD_MISSING(
      DEFECT,
      "The operator moves DNS through a DNSEndpoint. Without that kind a failover succeeds and"
          + " clients do not follow.",
      "Install external-dns with its DNSEndpoint definition."),
  HOSTNAME_SHARED(
      DEFECT,
      "Two groups that publish one name overwrite each other's record.",
      "Give each group its own dns.hostname."),
  ADDRESS_SHARED(
      ADVICE,
      "Two groups behind one address compete for its MySQL port.",
      "Give each group its own addresses."),
  ARCHIVE_SHARED(
      DEFECT,
      "Two groups that archive binary logs to one place mix them, or the second is refused.",
      "Give each group's PITR profile its own prefix."),
  DEFINED_TWICE(
      RISK,
      "One file or folder defines a group twice. Each apply stores one and then the other, and may"
          + " restart its sites both times.",
      "Keep one definition, or give each its own name or namespace."),

  // From the status.
  GROUP_DELETING(
      DEFECT,
      "The operator starts nothing for a group that is being deleted, and Kubernetes collects its"
          + " data claims.",
      "A deletion cannot be taken back. Secure the data, and create the group anew once it has"
          + " gone."),
  OPERATOR_NOT_RUNNING(
      DEFECT,
      "Without the operator nothing fails over, no change rolls out, and a status shows only how"
          + " things were.",
      "Bring the operator back before you change anything."),
  GROUP_UNHEALTHY(
      RISK,
      "An update needs exactly one writable site, and passes over any follower that does not"
          + " replicate.",
      "Repair the group first. The findings after this one name the causes."),
  SPLIT_BRAIN(
      DEFECT,
      "Several sites take writes, so each gathers transactions that the others lack.",
      "Stop the writers, keep one site writable, and save the others' rows before you reclone"
          + " them."),
  NO_PRIMARY(
      DEFECT,
      "No site takes writes, and no planned pause explains that.",
      "Bring back the sites that do not answer. Promote by hand only once the former primary cannot"
          + " write."),
  SITE_DIVERGENT(
      DEFECT,
      "A site has transactions that the primary lacks. No update promotes it, an emergency failover"
          + " may, and a reclone destroys them.",
      "Save those transactions, have the data's owner review them, and only then reclone the"
          + " site."),
  FAILOVER_DISABLED(
      DEFECT,
      "A planned failover could not tell which site took writes, and left a hold. Until a person"
          + " acknowledges it there is no failover, no update and no change to DNS.",
      "Leave exactly one candidate writable with DNS on it, and only then acknowledge the hold."),
  KEYRING_AT_RISK(
      DEFECT,
      "A site's keys are in its pod's memory, and a new pod gets them from the escrow Secret."
          + " Without that, a restart loses the site's data.",
      "Do not restart, evict or drain the pod. Rebuild the Secret from it."),
  BOOTSTRAP_FAILED(
      DEFECT,
      "The clone into a site failed, so that site has no usable data.",
      "Mend the cause, and reclone the site."),
  RESTORE_FAILED(
      DEFECT,
      "A restore failed. A new group then never serves, and a running one may be half loaded.",
      "Keep the Job's log and the followers' data, mend the cause, and restore again."),
  STORAGE_GROWTH_FAILED(
      DEFECT,
      "A site's claim did not grow to the size in the spec, so the site has less room than it seems"
          + " to.",
      "Mend what the storage driver reports, or let the StorageClass expand volumes."),
  DNS_NOT_PUBLISHED(
      DEFECT,
      "The group's DNSEndpoint does not name the active site, so clients that go by its hostname"
          + " cannot write. No condition of the group says so.",
      "See that the operator may write DNSEndpoints; it tries again at every poll."),
  SITE_UNREACHABLE(
      RISK,
      "A site does not answer the operator, so it can neither take over nor be updated.",
      "Mend the pod or the node that the message names."),
  GROUP_DEGRADED(
      RISK,
      "The operator reports a trouble that no other finding covers.",
      "Read the operator's message and the group's Events."),
  STANDBY_LAGGING(
      RISK,
      "Lag does not hold an update. The handoff fails unless the standby catches up in 30s, and"
          + " operators before 1.6 promote anyway and lose writes.",
      "Wait until the standby has caught up."),
  ROLLOUT_IN_PROGRESS(
      RISK,
      "A stored spec is not yet a running one. Until the rollout ends, sites restart and the"
          + " primary may move.",
      "Follow it to its end with --watch, and plan again."),
  ROLLOUT_STALLED(
      RISK,
      "The operator restarts and promotes nothing while a pod is not Ready, so the sites run"
          + " different specs.",
      "Repair the pod that the message names; the update then goes on by itself."),
  ROLLOUT_PENDING(
      RISK,
      "A pod does not run the stored spec, and no update is under way. It restarts unattended once"
          + " nothing holds it, and may move the primary.",
      "Find out what holds the update, or put the old value back."),
  OPERATION_IN_PROGRESS(
      RISK,
      "A clone, a restore, a failover, the sealing of a keyring or the growth of a volume is"
          + " waiting or running, so the group is not at rest.",
      "Let it end before you change anything."),
  DORMANT_EDIT_PENDING(
      RISK,
      "An earlier edit is stored and has never run. The restarts of this change bring it to life,"
          + " so the change is more than it seems.",
      "Take that edit out first, or review it with the change."),
  CERTIFICATE_RENEWS(
      RISK,
      "cert-manager renews the TLS Secret within seven days. That is a rollout with a promotion, at"
          + " a time that nobody chose.",
      "Renew it earlier, in a change window, or tell whoever is on call."),

  // From the change.
  VERSION_DOWNGRADE(
      DEFECT,
      "MySQL goes back in place only within one LTS series; otherwise it does not start on the"
          + " data.",
      "Keep the stored image, and load a dump into a new group on the older version."),
  VERSION_SKIPS_LTS(
      DEFECT,
      "MySQL upgrades in place only as far as the next LTS series.",
      "Upgrade to each LTS series in turn."),
  NO_UPGRADE_PATH(
      DEFECT,
      "A group of operator 1.6 cannot be updated in place to 1.7 or later, nor the other way.",
      "Rewrite the manifest with --convert-to 1.8, and seed a new group in a new cluster from a"
          + " backup."),
  VERSION_ONE_WAY(
      RISK,
      "A newer series upgrades the data dictionary, after which the old image is no way back.",
      "Take and verify a backup just before the change, and then accept this with --ignore."),
  TARGET_FLOATING_TAG(
      RISK,
      "The version that a floating target brings is not known, and moves again with each restart.",
      "Name a full version, such as 9.7.2, or a digest."),
  TIME_ZONE_NEEDS_TABLES(
      RISK,
      "mysqld refuses to start on a named time zone until its data has the time zone tables. The"
          + " official image loads them at its first start, and another image may not.",
      "Create the group with an offset such as +01:00, and name the zone once it runs."),
  MYSQLCONF_INIT_ONLY(
      DEFECT,
      "This setting is fixed when the data directory is made, and mysqld refuses to start on data"
          + " that was made with another value.",
      "Keep the stored value, or load a dump into a new group that has the new one."),
  ENCRYPTION_DROPPED(
      DEFECT,
      "Turning encryption off takes the keyring away and decrypts nothing, so the sites cannot"
          + " read their data.",
      "Keep encryptionAtRest enabled, or restore a backup into a new group without it."),
  APPLY_RECREATES(
      DEFECT,
      "An annotation makes the delivery tool delete the group and create it anew. The group's"
          + " volumes go with it.",
      "Remove the annotation from the file and from the stored group before the next sync."),
  CHANGE_IGNORED(
      DEFECT,
      "The edit is stored, but the operator does not act on it; or an annotation makes the delivery"
          + " tool pass the group over.",
      "Leave the field as it is, and make the change where it takes effect."),
  CHANGE_DORMANT(
      RISK,
      "The field is part of the pod but does not make it drift, so the edit takes effect"
          + " unannounced at the site's next restart.",
      "Make the edit together with one that restarts the sites."),
  CHANGE_REVERTS_EDIT(
      RISK,
      "Somebody changed the stored group by hand, and applying the file puts the old value back.",
      "Copy the edit into the file, unless you mean to undo it."),

  // From an operation.
  REQUEST_REFUSED(
      DEFECT,
      "The annotation asks for work that the operator turns down, and only an Event says so.",
      "Correct the value, or wait until the group can take the request."),
  REQUEST_IN_MANIFEST(
      RISK,
      "The operator removes a request once it has acted, so a file that carries one asks again at"
          + " every sync.",
      "Take the annotation out of the file, and ask with kubectl annotate."),
  DRAIN_STOPS_WRITES(
      DEFECT,
      "A drain causes no handoff, and no site will take over from the primary.",
      "Wait until a planned failover is possible, make it, and then drain."),
  DRAIN_FORCES_FAILOVER(
      DEFECT,
      "A drain causes no handoff. The operator takes the primary for dead, and writes that the"
          + " standby never received are lost.",
      "Make a planned failover, wait for Succeeded, and then drain."),
  DRAIN_BLOCKED(
      RISK,
      "A drain waits for ever on a pod that the API server will not evict, and leaves the node"
          + " cordoned and half empty.",
      "Let the budget allow a disruption, or add a Ready replica elsewhere. Where several budgets"
          + " cover one pod, narrow their selectors.");

  private final Severity severity;
  private final String reason;
  private final String remedy;
  private static final Map<String, Rule> BY_ID = Maps.uniqueIndex(List.of(values()), Rule::id);

  private final String id = Words.id(this);

  Rule(Severity severity, String reason, String remedy) {
    this.severity = severity;
    this.reason = reason;
    this.remedy = remedy;
  }

  public static Optional<Rule> withId(String id) {
    return Optional.ofNullable(BY_ID.get(id));
  }

  public String id() {
    return id;
  }

  public Severity severity() {
    return severity;
  }

  public String reason() {
    return reason;
  }

  public String remedy() {
    return remedy;
  }

  /** Whether this is one of the nine rules, which have fixed words and come first. */
  public boolean isCore() {
    return compareTo(LEASE_RATIO) <= 0;
  }

  public Finding at(FieldPath field, String message) {
    return new Finding(this, field, message, remedy);
  }

  /** A finding whose message begins with its field. */
  public Finding about(FieldPath field, String fault) {
    return at(field, field instanceof FieldPath.Root ? fault : field + ": " + fault);
  }
}
