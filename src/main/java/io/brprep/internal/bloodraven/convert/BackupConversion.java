package io.brprep.internal.bloodraven.convert;

import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.edit.Draft;
import java.util.List;
import java.util.Map;

/** Rewrites {@code spec.backup} of operator 1.6 for 1.8. */
record BackupConversion(Draft backup, List<Decision> decisions) {
  private static final FieldPath PROFILES = FieldPath.of("spec", "backup", "profiles");

  /** The size of a claim for which 1.6 was given none. */
  private static final TextNode OLD_CLAIM_SIZE = TextNode.valueOf("10Gi");

  /** A keepLast that 1.8 refuses. Left out, it would be 7, and all older backups would go. */
  private static final LongNode UNSETTLED = LongNode.valueOf(0);

  void run() {
    // A zero meant the default, and now means zero.
    backup.dropIf("backoffLimit", Values::isZero);
    backup.dropIf("maxLagSecondsForSource", Values::isZero);
    for (String backoff : List.of("initialBackoff", "maxBackoff")) {
      backup.field("retry").map(backoff + "Seconds", Values.withUnit("s"));
      backup.field("retry").rename(backoff + "Seconds", backoff);
    }
    List<Draft> profiles = backup.field("profiles").items();
    for (int i = 0; i < profiles.size(); i++) {
      Draft profile = profiles.get(i);
      FieldPath path = PROFILES.item(i);
      retention(profile, path);
      bucket(profile.at("storage.s3"), path);
      claim(profile.at("storage.pvc"));
      profile.field("encryption").rename("passphraseSecret", "passphraseSecretKeyRef");
      verification(profile.field("verification"), path.field("verification"));
    }
  }

  private void retention(Draft profile, FieldPath path) {
    Draft policy = profile.field("retentionPolicy");
    if (!policy.isObject()) {
      profile.dropIf("retentionPolicy", value -> value.isNull());
      if (Values.isZero(profile.field("retention").tree())) {
        keptEverything(path, "retention: 0");
      }
      profile.wrap("retention", "keepLast");
      return;
    }
    long count = number(policy, "count", 0);
    long least = Math.max(number(policy, "minKeep", 1), 1);
    boolean pruned = count > 0 || number(policy, "maxAgeDays", 0) > 0;
    if (pruned) {
      var keepLast = LongNode.valueOf(Math.max(count, least));
      policy.rename(policy.has("count") ? "count" : "minKeep", "keepLast");
      policy.map("keepLast", old -> old.isIntegralNumber() ? keepLast : old);
      policy.add("keepLast", keepLast, "maxAgeDays");
    } else {
      policy.add("keepLast", UNSETTLED, "maxAgeDays");
      keptEverything(path, "a retentionPolicy with neither count nor maxAgeDays");
    }
    policy.drop("count", "minKeep");
    policy.dropIf("maxAgeDays", Values::isZero);
    policy.rename("maxAgeDays", "keepWithinDays");
    policy.dropIf("maxFailedKeep", Values::isZero);
    policy.rename("maxFailedKeep", "keepFailed");
    profile.drop("retention"); // 1.6 ignored it beside a policy
    profile.rename("retentionPolicy", "retention");
  }

  private static long number(Draft object, String name, long unset) {
    return object.field(name).original().integer().orElse(unset);
  }

  private void keptEverything(FieldPath profile, String how) {
    decisions.add(
        new Decision(
            profile.field("retention").field("keepLast"),
            how
                + " kept every backup, but 1.8 always prunes. It refuses keepLast: 0, so that no"
                + " backup is deleted until you have said how many to keep"));
  }

  private void bucket(Draft s3, FieldPath profile) {
    if (s3.isObject()) {
      s3.rename("credentialsSecret", "credentialsSecretName");
      s3.drop("storageClass");
      decisions.add(
          new Decision(
              profile.field("storage").field("s3").field("prefix"),
              "choose a prefix that 1.6 never used: the old backups and archive are your way"
                  + " back"));
    }
  }

  private static void claim(Draft pvc) {
    for (String name : List.of("claimName", "size", "storageClassName", "subPath")) {
      pvc.dropIf(name, Values::isEmptyText);
    }
    if (pvc.has("claimName")) {
      pvc.drop("size", "storageClassName");
      return;
    }
    Draft provisioned = pvc.object("provisioned", pvc.has("size") ? "size" : "storageClassName");
    pvc.map("size", Values::size);
    List<String> written = pvc.fields().stream().map(Draft.Field::name).toList();
    written.stream()
        .filter(List.of("size", "storageClassName")::contains)
        .forEach(name -> pvc.move(name, provisioned, name));
    provisioned.add("size", OLD_CLAIM_SIZE, "storageClassName");
  }

  private void verification(Draft verification, FieldPath path) {
    Draft policy = verification.field("retentionPolicy");
    policy.dropIf("keepSuccessful", Values::isZero);
    policy.rename("keepSuccessful", "keepLast");
    policy.dropIf("keepFailures", Values::isZero);
    policy.rename("keepFailures", "keepFailed");
    verification.rename("retentionPolicy", "retention");

    replay(verification, path.field("pointInTime"));

    Draft check = verification.field("sanityCheck");
    Draft expect = check.field("expect");
    expect.map("maxDurationSeconds", Values.withUnit("s"));
    expect.move("minRows", check, "minResult");
    expect.move("maxDurationSeconds", check, "timeout");
    check.dropIf("expect", value -> value.isNull() || (value.isObject() && value.isEmpty()));

    verification.drop("storage");
    // The default of 0 is gone: unset now keeps the pod and its data.
    verification.add("ttlSecondsAfterFinished", LongNode.valueOf(0), "schedule");
  }

  private void replay(Draft verification, FieldPath path) {
    Draft replay = verification.field("pointInTime");
    Cursor mode = replay.field("mode").original();
    if (!mode.exists() || mode.is("none")) {
      verification.drop("pointInTime");
      return;
    }
    replay.map("mode", Values.respelt(Map.of("latest", "Latest", "timestamp", "Timestamp")));
    replay.drop("sites");
    if (mode.is("timestamp")) {
      replay.map("timestamp", Values::time);
      replay.rename("timestamp", "stopTime");
      decisions.add(
          new Decision(
              path.field("stopTime"),
              "1.8 cannot read the archive of 1.6, in which this timestamp lies. Choose a time"
                  + " after the new group's first backup, or mode Latest"));
    } else {
      replay.drop("timestamp");
    }
  }
}
