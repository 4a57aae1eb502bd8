package io.brprep.internal.bloodraven.change;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/**
 * What every edit of one change needs to know about the sites, worked out once.
 *
 * @param names the sites that run now and will go on running, in their new order
 */
record StayingSites(Set<String> names, Optional<String> active) {
  static StayingSites of(Group stored, Group proposal) {
    Set<String> staying = new LinkedHashSet<>();
    for (Site site : proposal.sites()) {
      if (stored.site(site.name()).isPresent()) {
        staying.add(site.name());
      }
    }
    return new StayingSites(staying, stored.activeSite());
  }
}
