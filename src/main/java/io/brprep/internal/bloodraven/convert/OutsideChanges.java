package io.brprep.internal.bloodraven.convert;

import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.document.Cursor;
import java.util.ArrayList;
import java.util.List;

/** What a move from operator 1.6 to 1.8 changes in other places than the manifest. */
public final class OutsideChanges {
  /** What holds for every group. */
  public static final List<String> COMMON =
      List.of(
          "there is no upgrade in place and no rollback. Never apply the new CRDs to a cluster that"
              + " runs 1.6; build each group in another cluster",
          "a new group starts empty. Load a backup with spec.initFromBackup, and make the other"
              + " MySQL accounts again, since a restore loads no users",
          "in selectors, policies and monitors, the labels"
              + " shipstream.io/{failover-group,site,role,healthy} now begin"
              + " bloodraven.shipstream.io/, and healthy and dragonfly-traffic are true or false",
          "MysqlBackup, MysqlDatabase, the reclone-site request and the conditions that alerts read"
              + " change too; see docs/converting.md");

  private OutsideChanges() {}

  /** What holds for one converted group, which lands in this namespace. */
  public static List<String> of(ConvertedGroup converted, String namespace) {
    Cursor group = Cursor.at(converted.tree());
    String name = group.get("metadata.name").text().orElse("NAME");
    List<String> changes = new ArrayList<>();
    changes.add(
        "applications must tolerate the taint %s in place of %s, or be evicted from standby nodes"
            .formatted(
                Release.V1_8.taintKey(namespace, name), Release.V1_6.taintKey(namespace, name)));
    group
        .get("spec.dns.hostname")
        .text()
        .ifPresent(
            hostname ->
                changes.add(
                    "while the old group runs too, the two compete for "
                        + hostname
                        + " and for the sites' addresses"));
    if (group.get("spec.backup.pitr.enabled").isTrue()) {
      changes.add(
          "the PITR bucket must enforce conditional writes, and its credentials need list, get,"
              + " put and delete");
    }
    return changes;
  }
}
