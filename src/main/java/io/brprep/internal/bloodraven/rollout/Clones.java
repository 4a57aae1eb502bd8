package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteFault;
import io.brprep.internal.bloodraven.group.SiteNames;
import io.brprep.internal.bloodraven.group.Status;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells which sites a running clone may be into. No field of the status says. */
final class Clones {
  private Clones() {}

  /**
   * Whether only readers are cloned, which leaves automatic failover on. If nothing tells, it is
   * off.
   */
  static boolean areIntoReaders(Group group, Status status) {
    List<String> unsound = status.followerFaults(group).stream().map(SiteFault::site).toList();
    List<String> targets =
        Stream.of(
                Annotation.CLONE_SERVER_UUID.on(group),
                Annotation.RECLONE_SITE.on(group).map(Request::siteIn),
                status.condition("Bootstrapping").map(Status.Condition::message))
            .flatMap(Optional::stream)
            .map(
                text ->
                    SiteNames.in(text, group).stream()
                        .filter(site -> !status.activeSite().equals(Optional.of(site)))
                        .toList())
            .filter(named -> !named.isEmpty())
            .findFirst()
            .orElse(unsound);
    return !targets.isEmpty()
        && targets.stream()
            .flatMap(name -> group.site(name).stream())
            .allMatch(site -> site.role() == Site.Role.READER);
  }
}
