package io.brprep.internal.bloodraven.change;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** How the {@link HashInputs} of two specs differ, worked out once for all of a change's edits. */
final class HashChange {
  private final HashInputs before;
  private final HashInputs after;
  private final SetMultimap<String, String> sitesByOwnKey = LinkedHashMultimap.create();
  private final Set<String> secretNames;
  private final boolean archive;

  HashChange(Change.Side stored, Change.Side proposal, StayingSites stayingSites) {
    before = HashInputs.of(stored);
    after = HashInputs.of(proposal);
    for (String site : stayingSites.names()) {
      for (HashInputs side : List.of(before, after)) {
        side.myCnfOf(site).siteKeys().forEach(key -> sitesByOwnKey.put(key, site));
      }
    }
    secretNames =
        Sets.symmetricDifference(before.secretNames(), after.secretNames()).immutableCopy();
    archive = !before.archive().equals(after.archive());
  }

  HashInputs before() {
    return before;
  }

  HashInputs after() {
    return after;
  }

  /** The staying sites that have their own entry for a key of my.cnf, before or after. */
  List<String> sitesThatSet(String key) {
    return List.copyOf(sitesByOwnKey.get(key));
  }

  /** The names that join or leave the set of hashed Secrets. */
  Set<String> secretNames() {
    return secretNames;
  }

  boolean changesArchive() {
    return archive;
  }

  /** Whether this field of the archive's profile is hashed, and differs. */
  boolean changesArchive(String field) {
    return !Objects.equals(before.archive().get(field), after.archive().get(field));
  }
}
