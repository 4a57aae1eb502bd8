package io.brprep.internal.bloodraven.change;

import static io.brprep.internal.bloodraven.change.ChangeClass.DESTRUCTIVE;
import static io.brprep.internal.bloodraven.change.ChangeClass.DRAINING;
import static io.brprep.internal.bloodraven.change.ChangeClass.IN_PLACE;
import static io.brprep.internal.bloodraven.change.ChangeClass.REPLACEMENT;
import static io.brprep.internal.bloodraven.change.EditInGroup.inPlace;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The cost of an edit to each field under {@code spec}, in both generations, and the witness by
 * which a watch sees it carried out. A row covers the declared fields below it, unless they have a
 * row of their own.
 */
final class CostTable {
  /** Rows for a list or an item as a whole, which say nothing of the fields inside. */
  static final Set<String> WHOLE_ONLY = Set.of("spec.sites", "spec.sites[]");

  static final Map<String, Row> ROWS = rows();

  record Row(Witness witness, Function<EditInGroup, Cost> cost) {}

  private interface Rows {
    void add(String fields, Witness witness, Function<EditInGroup, Cost> cost);
  }

  private CostTable() {}

  static Cost of(EditInGroup context) {
    if (context.edit().declared() && context.edit().changesShape()) {
      return EditInGroup.unknown("brprep cannot compare values of different types");
    }
    return row(context.edit().path())
        .filter(unused -> context.edit().declared())
        .map(ROWS::get)
        .map(row -> row.cost().apply(context))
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

  /** The witnesses of the row that covers a field of this shape, and of the rows inside it. */
  static Set<Witness> witnesses(String shape) {
    if (WHOLE_ONLY.contains(shape)) {
      return Set.of(requireNonNull(ROWS.get(shape)).witness());
    }
    Set<Witness> found = EnumSet.noneOf(Witness.class);
    ROWS.keySet().stream()
        .filter(row -> !WHOLE_ONLY.contains(row) && isWithin(shape, row))
        .max(comparing(String::length))
        .ifPresent(row -> found.add(requireNonNull(ROWS.get(row)).witness()));
    ROWS.forEach(
        (name, row) -> {
          if (isWithin(name, shape)) {
            found.add(row.witness());
          }
        });
    return found.isEmpty() ? Set.of(Witness.NONE) : found;
  }

  private static boolean isWithin(String shape, String block) {
    return shape.equals(block) || shape.startsWith(block + ".") || shape.startsWith(block + "[");
  }

  private static Map<String, Row> rows() {
    Map<String, Row> rows = new HashMap<>();
    Rows row =
        (fields, witness, cost) ->
            Splitter.on(' ')
                .split(fields)
                .forEach(field -> rows.put("spec." + field, new Row(witness, cost)));

    row.add("image", Witness.NEW_POD, c -> c.roll("any change of the image's text is drift"));
    row.add(
        "sidecarImage sidecar.image podSecurityContext containerSecurityContext",
        Witness.NEW_POD,
        c -> c.roll("part of the pod's hash"));
    row.add(
        "sidecarResources sidecar.resources sites[].resources",
        Witness.NEW_POD,
        CostTable::resources);
    row.add("credentials", Witness.NEW_POD, SecretCosts::credentials);
    row.add("tls", Witness.NEW_POD, SecretCosts::tls);
    row.add("tls.issuerRef", Witness.STORED_SPEC, SecretCosts::issuer);
    row.add("mysqlConf sites[].mysqlConf", Witness.NEW_POD, MyCnfCosts::entry);
    row.add(
        "secretName podLabels podAnnotations extraContainers extraInitContainers"
            + " terminationGracePeriodSeconds sidecar.leaseTimeout sidecar.peerCheckInterval"
            + " sidecar.bloodravenAddress sidecar.operatorEndpoint",
        Witness.NEW_POD,
        c -> c.dormant(IN_PLACE, ""));
    row.add(
        "pollInterval failureThreshold recoveryThreshold failoverCooldown connectionDrainTimeout"
            + " replication splitBrainPolicy",
        Witness.STORED_SPEC,
        c -> inPlace("the group's monitor reloads; no pod restarts"));
    row.add(
        "cloneTimeout plannedFailover license",
        Witness.STORED_SPEC,
        c -> inPlace("only the operator reads it"));
    row.add("updateStrategy", Witness.STORED_SPEC, CostTable::strategy);
    row.add("dns", Witness.DNS_RECORD, c -> inPlace("the DNS record is rewritten"));
    row.add(
        "dns.hostname",
        Witness.DNS_RECORD,
        c ->
            Cost.of(REPLACEMENT, "the record is rewritten and the old name is dropped")
                .remedy("Move clients to the new name, or alias the old one to it."));
    row.add(
        "serviceTemplate sites[].serviceTemplate",
        Witness.NONE,
        c -> inPlace("the Services are patched, not recreated"));
    row.add(
        "serviceTemplate.type sites[].serviceTemplate.type", Witness.NONE, SiteCosts::serviceType);
    row.add("dragonfly", Witness.CACHE_PODS, CostTable::dragonfly);

    row.add(
        "dragonfly.plannedFailover dragonfly.upgradeStrategy",
        Witness.STORED_SPEC,
        CostTable::dragonfly);
    row.add("backup", Witness.STORED_SPEC, c -> inPlace("only backup Jobs and CronJobs change"));
    row.add("backup.schedules", Witness.NONE, c -> inPlace("only backup Jobs and CronJobs change"));
    row.add("backup.pitr", Witness.NEW_POD, DataCosts::pitr);
    row.add(
        "backup.profiles",
        Witness.STORED_SPEC,
        c -> SecretCosts.withPassphrase(c, DataCosts.profile(c)));
    row.add("encryptionAtRest", Witness.STORED_SPEC, c -> inPlace("only the operator reads it"));
    row.add("encryptionAtRest.enabled", Witness.SEALED_KEYRINGS, DataCosts::encryptionSwitch);
    row.add("encryptionAtRest.existingData", Witness.SEALED_KEYRINGS, DataCosts::existingData);
    row.add("encryptionAtRest.coverage", Witness.NEW_POD, DataCosts::coverage);
    row.add(
        "encryptionAtRest.coverage.systemTablespace",
        Witness.STORED_SPEC,
        c -> inPlace("only the operator reads it"));
    row.add(
        "encryptionAtRest.keyring.dataFileDir encryptionAtRest.keyring.mysqldDir"
            + " encryptionAtRest.keyring.pluginDir",
        Witness.NEW_POD,
        DataCosts::keyringPath);
    row.add(
        "restoreInPlace",
        Witness.RESTORE_RUN,
        c -> SecretCosts.withPassphrase(c, DataCosts.restoreInPlace(c)));
    row.add(
        "initFromBackup",
        Witness.NONE,
        c -> SecretCosts.withPassphrase(c, DataCosts.initFromBackup()));

    row.add("sites", Witness.NEW_POD, SiteCosts::order);
    row.add("sites[] sites[].name", Witness.NEW_POD, SiteCosts::membership);
    row.add("sites[].role", Witness.STORED_SPEC, SiteCosts::role);
    row.add(
        "sites[].zone",
        Witness.NEW_POD,
        c ->
            c.dormant(
                DRAINING, "; the pod then cannot reach a volume that is bound to the old zone"));
    row.add(
        "sites[].taintNodeSelector",
        Witness.NONE,
        c ->
            Cost.of(
                    DRAINING,
                    "a standby's newly matched nodes are tainted and their pods evicted; dropped"
                        + " nodes keep the taint")
                .remedy("Drain the new nodes first, and remove the taint from the dropped ones."));
    row.add(
        "sites[].lbIP sites[].loadBalancerIP",
        Witness.SITE_ADDRESS,
        c ->
            Cost.of(
                    REPLACEMENT,
                    "a LoadBalancer Service gets the new address, and so does DNS if the site is"
                        + " active")
                .remedy("Change the address while the site is a standby."));
    row.add("sites[].storage.size", Witness.GROWN_VOLUME, SiteCosts::size);
    row.add("sites[].storage.storageClassName", Witness.STORED_SPEC, SiteCosts::storageClass);
    row.add(
        "sites[].serverID", Witness.NONE, c -> EditInGroup.unknown("it is meant never to change"));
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
