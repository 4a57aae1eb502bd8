package io.brprep.internal.bloodraven.health;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.time.Instant;
import java.util.List;

/** A stored group that has a status, what can be read around it, and what has been found so far. */
record Examination(Group group, Status status, HealthSource source, Instant now, Reasons found) {

  /** The status of each site in the spec that has one. */
  List<SiteStatus> sites() {
    return group.sitesByName().keySet().stream()
        .flatMap(site -> status.site(site).stream())
        .toList();
  }

  ObjectId inNamespace(String name) {
    return new ObjectId(group.id().namespace(), name);
  }

  /** Whether a condition is there with one of these reasons, whatever its state. */
  boolean says(String type, String... reasons) {
    return status
        .condition(type)
        .filter(each -> List.of(reasons).contains(each.reason()))
        .isPresent();
  }
}
