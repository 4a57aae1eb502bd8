package io.brprep.internal.bloodraven.change;

import static io.brprep.internal.bloodraven.change.ChangeClass.DESTRUCTIVE;
import static io.brprep.internal.bloodraven.change.ChangeClass.DRAINING;
import static io.brprep.internal.bloodraven.change.ChangeClass.IN_PLACE;
import static io.brprep.internal.bloodraven.change.ChangeClass.REPLACEMENT;
import static io.brprep.internal.bloodraven.change.EditInGroup.inPlace;

import com.google.common.base.Splitter;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * The cost of an edit to each field under {@code spec}, in both generations. A row covers the
 * declared fields below it, unless they have a row of their own.
 */
final class CostTable {
  /** Rows for a list or an item as a whole, which say nothing of the fields inside. */
  static final Set<String> WHOLE_ONLY = Set.of("spec.sites", "spec.sites[]");

  static final Map<String, Function<EditInGroup, Cost>> ROWS = rows();

  private CostTable() {}

  static Cost of(EditInGroup context) {
    if (context.edit().declared() && context.edit().changesShape()) {
      return EditInGroup.unknown("brprep cannot compare values of different types");
    }
    return row(context.edit().path())
        .filter(unused -> context.edit().declared())
        .map(ROWS::get)
        .map(row -> row.apply(context))
        .orElseGet(() -> EditInGroup.unknown("brprep does not know this field"));
  }

  /** The name of the row that covers a field. */
  static Optional<String> row(FieldPath field) {
    return ROWS.containsKey(field.shape()) ? Optional.of(field.shape()) : inherited(field);
  }

  private static Optional<String> inherited(FieldPath field) {
    Optional<String> above =
        field instanceof FieldPath.Field named
            ? row(named.parent())
            : field instanceof FieldPath.Item item ? row(item.parent()) : Optional.empty();
    return above.filter(row -> !WHOLE_ONLY.contains(row));
  }

  private static Map<String, Function<EditInGroup, Cost>> rows() {
    Map<String, Function<EditInGroup, Cost>> rows = new HashMap<>();
    BiConsumer<String, Function<EditInGroup, Cost>> row =
        (fields, cost) ->
            Splitter.on(' ').split(fields).forEach(field -> rows.put("spec." + field, cost));

    row.accept("image", c -> c.roll("any change of the image's text is drift"));
    row.accept(
        "sidecarImage sidecar.image podSecurityContext containerSecurityContext",
        c -> c.roll("part of the pod's hash"));
    row.accept("sidecarResources sidecar.resources sites[].resources", CostTable::resources);
    row.accept("credentials", SecretCosts::credentials);
    row.accept("tls", SecretCosts::tls);
    row.accept("tls.issuerRef", SecretCosts::issuer);
    row.accept("mysqlConf sites[].mysqlConf", MyCnfCosts::entry);
    row.accept(
        "secretName podLabels podAnnotations extraContainers extraInitContainers"
            + " terminationGracePeriodSeconds sidecar.leaseTimeout sidecar.peerCheckInterval"
            + " sidecar.bloodravenAddress sidecar.operatorEndpoint",
        c -> c.dormant(IN_PLACE, ""));
    row.accept(
        "pollInterval failureThreshold recoveryThreshold failoverCooldown connectionDrainTimeout"
            + " replication splitBrainPolicy",
        c -> inPlace("the group's monitor reloads; no pod restarts"));
    row.accept("cloneTimeout plannedFailover license", c -> inPlace("only the operator reads it"));
    row.accept("updateStrategy", CostTable::strategy);
    row.accept("dns", c -> inPlace("the DNS record is rewritten"));
    row.accept(
        "dns.hostname",
        c ->
            Cost.of(REPLACEMENT, "the record is rewritten and the old name is dropped")
                .remedy("Move clients to the new name, or alias the old one to it."));
    row.accept(
        "serviceTemplate sites[].serviceTemplate",
        c -> inPlace("the Services are patched, not recreated"));
    row.accept("serviceTemplate.type sites[].serviceTemplate.type", SiteCosts::serviceType);
    row.accept("dragonfly", CostTable::dragonfly);

    row.accept("backup", c -> inPlace("only backup Jobs and CronJobs change"));
    row.accept("backup.pitr", DataCosts::pitr);
    row.accept("backup.profiles", c -> SecretCosts.withPassphrase(c, DataCosts.profile(c)));
    row.accept("encryptionAtRest", c -> inPlace("only the operator reads it"));
    row.accept("encryptionAtRest.enabled", DataCosts::encryptionSwitch);
    row.accept("encryptionAtRest.existingData", DataCosts::existingData);
    row.accept("encryptionAtRest.coverage", DataCosts::coverage);
    row.accept(
        "encryptionAtRest.coverage.systemTablespace", c -> inPlace("only the operator reads it"));
    row.accept(
        "encryptionAtRest.keyring.dataFileDir encryptionAtRest.keyring.mysqldDir"
            + " encryptionAtRest.keyring.pluginDir",
        DataCosts::keyringPath);
    row.accept("restoreInPlace", c -> SecretCosts.withPassphrase(c, DataCosts.restoreInPlace(c)));
    row.accept("initFromBackup", c -> SecretCosts.withPassphrase(c, DataCosts.initFromBackup()));

    row.accept("sites", SiteCosts::order);
    row.accept("sites[] sites[].name", SiteCosts::membership);
    row.accept("sites[].role", SiteCosts::role);
    row.accept(
        "sites[].zone",
        c ->
            c.dormant(
                DRAINING, "; the pod then cannot reach a volume that is bound to the old zone"));
    row.accept(
        "sites[].taintNodeSelector",
        c ->
            Cost.of(
                    DRAINING,
                    "a standby's newly matched nodes are tainted and their pods evicted; dropped"
                        + " nodes keep the taint")
                .remedy("Drain the new nodes first, and remove the taint from the dropped ones."));
    row.accept(
        "sites[].lbIP sites[].loadBalancerIP",
        c ->
            Cost.of(
                    REPLACEMENT,
                    "a LoadBalancer Service gets the new address, and so does DNS if the site is"
                        + " active")
                .remedy("Change the address while the site is a standby."));
    row.accept("sites[].storage.size", SiteCosts::size);
    row.accept("sites[].storage.storageClassName", SiteCosts::storageClass);
    row.accept("sites[].serverID", c -> EditInGroup.unknown("it is meant never to change"));
    return Map.copyOf(rows);
  }

  private static Cost resources(EditInGroup c) {
    Optional<Quantity> before = Cursor.at(c.edit().before()).quantity();
    return c.roll(
        before.isPresent() && before.equals(Cursor.at(c.edit().after()).quantity())
            ? "the amount is the same, but its spelling is part of the pod's hash"
            : "part of the pod's hash");
  }

  private static Cost strategy(EditInGroup c) {
    return c.proposal().strategy().isRecreate()
        ? inPlace(
                "nothing restarts for it, but under Recreate earlier dormant edits apply to all"
                    + " sites at once")
            .remedy("First roll out any dormant edit under OrderedUpdate.")
        : inPlace("it governs later updates");
  }

  private static Cost dragonfly(EditInGroup c) {
    if (!c.inEither(group -> group.pods().dragonfly())) {
      return inPlace("Dragonfly is not enabled");
    }
    return c.proposal().pods().dragonfly()
        ? Cost.of(DRAINING, "the cache's pods restart; MySQL does not")
            .remedy("Expect a cold cache.")
        : Cost.of(DESTRUCTIVE, "the cache's pods are deleted with what they hold")
            .remedy("Move clients off the cache first.")
            .rebuilt();
  }
}
