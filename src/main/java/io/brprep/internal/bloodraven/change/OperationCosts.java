package io.brprep.internal.bloodraven.change;

import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.Backup;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.release.OperatorVersion;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What an operation costs, as changed fields that are named after the objects it touches. */
public final class OperationCosts {
  private OperationCosts() {}

  /** New contents of a Secret, in keys that the operator hashes or in others. */
  public static Change.Field secret(String name, boolean hashed) {
    return field(
        "secret/" + name,
        hashed
            ? Cost.of(
                    ChangeClass.DRAINING,
                    "its contents are in the hash of every pod; every site restarts")
                .with(Cost.Effect.RESTARTS, SiteScope.ALL)
                .remedy("Change the Secret in a change window, with the standby caught up.")
            : Cost.of(
                ChangeClass.IN_PLACE, "these contents are in no pod's hash, so no site restarts"));
  }

  /** The deletion of a Secret that the group still names. */
  public static Change.Field prunedSecret(String name, boolean hashed) {
    Cost cost =
        hashed
            ? Cost.of(
                ChangeClass.DRAINING,
                "the Secret is deleted; no site can restart without it, and every site restarts if"
                    + " it returns with other contents")
            : Cost.of(ChangeClass.IN_PLACE, "the Secret is deleted, and is in no pod's hash");
    return field(
        "secret/" + name, cost.remedy("Keep the Secret for as long as the group names it."));
  }

  /** A failover that --what-if plans. */
  public static Change.Field failover(String site) {
    return field("site/" + site, failoverCost());
  }

  /** The drain of a node that holds the MySQL of these sites or, without any, a Dragonfly pod. */
  public static Change.Field drain(String node, Set<String> sites) {
    return field(
        "node/" + node,
        operation(
            ChangeClass.DRAINING,
            sites.isEmpty()
                ? "no MySQL is on the node, but a Dragonfly pod is, and its disruption budget"
                    + " blocks the drain"
                : "the drain evicts the MySQL of " + Words.few(sites.stream().sorted().toList())));
  }

  /** The loss of a zone that holds these sites. */
  public static Change.Field zone(String zone, Set<String> sites, boolean isEverySite) {
    String gone = "the MySQL of " + Words.few(sites.stream().sorted().toList()) + " is gone";
    return field(
        "zone/" + zone,
        isEverySite
            ? lost(gone + ", and with it every copy of the data")
            : operation(ChangeClass.DRAINING, gone + ", and does not return"));
  }

  /** A release of the operator that renders the group's pods differently, for this reason. */
  public static Change.Field operator(OperatorVersion release, String why) {
    return field(
        "operator/" + release,
        Cost.of(ChangeClass.DRAINING, why + "; every site restarts")
            .with(Cost.Effect.RESTARTS, SiteScope.ALL)
            .remedy("Upgrade the operator in a change window for every group that it rolls."));
  }

  /** A release of the operator from the other generation. */
  public static Change.Field operatorWithoutPath(OperatorVersion release) {
    return field(
        "operator/" + release,
        lost("operator 1.6 and later ones have no path between them in place; stored fields are"
                + " pruned")
            .remedy("Create a new cluster and group, with initFromBackup from an S3 dump."));
  }

  /** An annotation that asks for work on a site. */
  public static Change.Field request(Annotation annotation, String site) {
    Cost cost =
        switch (annotation) {
          case PLANNED_FAILOVER -> failoverCost();
          case RECLONE_SITE ->
              operation(
                  ChangeClass.DESTRUCTIVE,
                  "a reclone wipes the site and clones the primary into it, unthrottled");
          default ->
              operation(
                  ChangeClass.DRAINING,
                  "a keyring rotation restarts the site twice, and bars it from promotion"
                      + " meanwhile");
        };
    return new Change.Field(annotation.path(), "", Optional.of(Words.abridge(site)), cost);
  }

  /** Terraform destroys the group, and creates one of the same name. */
  public static Change.Field replacement() {
    return field(
        "spec",
        lost("Terraform replaces the group, and the new one starts without its data")
            .remedy("Make the edit that forces the replacement with kubectl, and plan again."));
  }

  /** What goes with a group, and what stays. */
  public static List<Change.Field> deletion(Group group) {
    String name = group.id().name();
    List<Change.Field> fields = new ArrayList<>();
    fields.add(
        field(
            "mysqlfailovergroup/" + name,
            lost("every site stops, and the operator takes no backup first")
                .remedy("Take and verify a backup to S3 first, or delete with --cascade=orphan.")));
    for (String site : group.sitesByName().keySet()) {
      fields.add(
          field(
              "persistentvolumeclaim/" + group.objectName(site + "-data"),
              lost("deleted; its data survives only on a volume with reclaim policy Retain")));
    }
    for (Backup.Profile profile : group.backup().profiles()) {
      if (profile.storage().orElse(null) instanceof Backup.Pvc pvc && pvc.claim().isEmpty()) {
        fields.add(
            field(
                "persistentvolumeclaim/" + group.ownClaim(profile.name()),
                lost("the operator made this claim, so it is deleted with its dumps")));
      }
    }
    fields.add(
        field(
            "mysqlbackup/*",
            lost(
                "every MysqlBackup of the group is deleted, manual ones too; dumps in S3 or on your"
                    + " own claim stay, unless the deletion is --cascade=foreground")));
    fields.add(
        field(
            "dnsendpoint/bloodraven-" + name,
            operation(
                ChangeClass.REPLACEMENT,
                "deleted; external-dns drops the record"
                    + group.dns().hostname().map(host -> " of " + host.value()).orElse("")
                    + " if its policy allows")));
    fields.add(
        field(
            "secret/*",
            operation(
                ChangeClass.IN_PLACE, "your own Secrets stay, as does a PITR archive in S3")));
    return fields;
  }

  private static Cost failoverCost() {
    return operation(
        ChangeClass.DRAINING,
        "a planned failover fences the primary, moves DNS and evicts applications; no pod of the"
            + " group restarts");
  }

  private static Cost lost(String reason) {
    return operation(ChangeClass.DESTRUCTIVE, reason);
  }

  private static Cost operation(ChangeClass changeClass, String reason) {
    return Cost.of(changeClass, reason).with(Cost.Effect.OPERATION);
  }

  private static Change.Field field(String object, Cost cost) {
    return new Change.Field(FieldPath.of(object), "", Optional.empty(), cost);
  }
}
