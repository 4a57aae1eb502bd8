package io.brprep.internal.bloodraven.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.edit.Draft;
import java.util.List;

/** Takes from a group what ties it to the old cluster, and turns two annotations into fields. */
record MetadataConversion(Draft group, List<Decision> decisions) {
  private static final FieldPath METADATA = FieldPath.of("metadata");
  private static final String OPERATOR = "bloodraven.shipstream.io/";
  private static final String ADOPT = OPERATOR + "encryption-adopt";
  private static final String SNAPSHOT_UPGRADE = OPERATOR + "dragonfly-snapshot-upgrade";
  private static final List<String> REQUESTS =
      List.of("planned-failover", "reclone-site", "rotate-keyring");

  void run() {
    Draft metadata = group.field("metadata");
    if (!metadata.field("ownerReferences").items().isEmpty()) {
      decisions.add(
          new Decision(
              METADATA.field("ownerReferences"),
              "dropped, because the new cluster has no owner of that uid and would delete the"
                  + " group. Have the owner there create or adopt it"));
    }
    group.drop("status");
    metadata.drop(
        "uid",
        "resourceVersion",
        "generation",
        "creationTimestamp",
        "deletionTimestamp",
        "deletionGracePeriodSeconds",
        "selfLink",
        "managedFields",
        "finalizers",
        "ownerReferences");
    Draft annotations = metadata.field("annotations");
    if (!annotations.fields().isEmpty()) {
      annotations(annotations);
      metadata.dropIf("annotations", JsonNode::isEmpty);
    }
  }

  private void annotations(Draft annotations) {
    Draft spec = group.field("spec");
    Cursor written = annotations.original();
    if (written.field(ADOPT).is("confirm")) {
      spec.object("encryptionAtRest", "tls")
          .add("existingData", TextNode.valueOf("LeavePlaintext"), "enabled");
    }
    written.field(SNAPSHOT_UPGRADE).text().ifPresent(image -> snapshotUpgrade(spec, image));
    annotations.drop(ADOPT, SNAPSHOT_UPGRADE, "kubectl.kubernetes.io/last-applied-configuration");
    for (String request : REQUESTS) {
      if (annotations.has(OPERATOR + request)) {
        decisions.add(
            new Decision(
                METADATA.field("annotations").field(OPERATOR + request),
                "this request was made of the old group, and the new one would be asked too."
                    + " Remove it unless you mean that"));
      }
    }
  }

  private void snapshotUpgrade(Draft spec, String image) {
    Draft dragonfly = spec.field("dragonfly");
    dragonfly.add("upgradeStrategy", TextNode.valueOf("SnapshotRestore"), "image");
    if (!dragonfly.field("image").original().is(image)) {
      decisions.add(
          new Decision(
              SpecConversion.SPEC.field("dragonfly").field("image"),
              "the annotation dragonfly-snapshot-upgrade asked for "
                  + Words.quote(image)
                  + ". In 1.8, set this field to that image if you still want it"));
    }
  }
}
