package io.brprep.internal.bloodraven.change;

import com.google.common.base.CharMatcher;
import io.brprep.internal.bloodraven.group.Backup;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.MyCnf;
import io.brprep.internal.bloodraven.group.Passphrase;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Located;
import io.brprep.internal.document.Cursor;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The parts of a pod's hash that the operator derives from several fields. An edit to one of those
 * fields is drift only if what is derived changes.
 *
 * @param myCnf the file of a site without its own mysqlConf
 * @param siteCnfs each site's file, by name
 * @param secretNames the credentials' Secrets, as a set
 * @param archive what is hashed of the profile that binary logs go to, by the field's path within
 *     the profile; empty while PITR is off
 */
record HashInputs(
    MyCnf myCnf,
    Map<String, MyCnf> siteCnfs,
    Set<String> secretNames,
    Map<String, Object> archive) {
  private static final String PREFIX = "storage.s3.prefix";
  private static final String CLAIM = "storage.pvc.claimName";
  private static final String SIZE = "storage.pvc.size";

  static HashInputs of(Change.Side side) {
    Group group = side.group();
    Cursor spec = Cursor.at(side.tree()).field("spec");
    MyCnf myCnf = MyCnf.of(group);
    Map<String, MyCnf> siteCnfs = new HashMap<>();
    group.sitesByName().forEach((name, site) -> siteCnfs.put(name, myCnf.at(site)));
    return new HashInputs(
        myCnf,
        siteCnfs,
        secretNames(group),
        group
            .backup()
            .pitr()
            .flatMap(Backup.Pitr::profile)
            .flatMap(spec.get("backup.profiles")::named)
            .map(profile -> archive(group, profile))
            .orElse(Map.of()));
  }

  /** What a site's my.cnf says for a key. */
  Optional<String> rendered(String site, String key) {
    return myCnfOf(site).line(key).map(MyCnf.Line::value);
  }

  MyCnf myCnfOf(String site) {
    return siteCnfs.getOrDefault(site, myCnf);
  }

  /** Operator 1.6 counts every passphrase's Secret among the credentials. */
  private static Set<String> secretNames(Group group) {
    Set<String> names = new HashSet<>();
    group.security().accounts().values().stream().map(Located::value).forEach(names::add);
    if (!names.isEmpty() && group.release().generation() == Generation.V1_6) {
      group.security().passphrases().stream().map(Passphrase::secret).forEach(names::add);
    }
    return names;
  }

  private static Map<String, Object> archive(Group group, Cursor profile) {
    Map<String, Object> inputs = new HashMap<>();
    collect(profile.field("storage"), "storage", inputs);
    if (group.release().generation() == Generation.V1_6) {
      collect(profile.field("encryption"), "encryption", inputs);
      inputs.remove("storage.s3.storageClass");
      profile.get(SIZE).quantity().ifPresent(size -> inputs.put(SIZE, size));
      return inputs;
    }
    inputs.keySet().removeIf(field -> field.startsWith("storage.pvc.provisioned."));
    inputs.put(PREFIX, CharMatcher.is('/').trimFrom(profile.get(PREFIX).textOrEmpty()));
    if (profile.get("storage.type").is("PVC")) {
      String name = profile.field("name").textOrEmpty();
      inputs.putIfAbsent(CLAIM, group.ownClaim(name));
    }
    return inputs;
  }

  /** Empty text is as good as absent. */
  private static void collect(Cursor value, String path, Map<String, Object> into) {
    value.text().ifPresent(text -> into.put(path, text));
    value.fields().forEach((name, field) -> collect(field, path + "." + name, into));
  }
}
