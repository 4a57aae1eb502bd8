package io.brprep.internal.bloodraven.change;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The sites that an edit touches, of those that run now and stay. Most edits touch all, so these
 * are not listed: many edits to many sites would cost their product.
 *
 * @param allBut whether {@code named} are the exceptions
 */
public record SiteScope(boolean allBut, Set<String> named) {
  static final SiteScope NONE = only(List.of());
  static final SiteScope ALL = allBut(List.of());

  static SiteScope only(List<String> sites) {
    return new SiteScope(false, Collections.unmodifiableSet(new LinkedHashSet<>(sites)));
  }

  static SiteScope allBut(List<String> sites) {
    return new SiteScope(true, only(sites).named);
  }

  /** Those of the sites that are touched. */
  public List<String> among(Set<String> sites) {
    return allBut
        ? sites.stream().filter(site -> !named.contains(site)).toList()
        : named.stream().filter(sites::contains).toList();
  }

  void removeFrom(Set<String> sites) {
    if (allBut) {
      sites.retainAll(named);
    } else {
      named.forEach(sites::remove);
    }
  }
}
