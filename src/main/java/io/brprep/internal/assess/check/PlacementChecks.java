package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.eviction.Displacement;
import io.brprep.internal.bloodraven.eviction.PlacementWords;
import io.brprep.internal.bloodraven.eviction.SiteRestart;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.Compute;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import java.util.List;

/** Whether a site that restarts has a node to return to. */
final class PlacementChecks {
  private PlacementChecks() {}

  static void unschedulableSite(Subject subject, Findings findings) {
    if (subject.rollout().isEmpty()) {
      return;
    }
    Displacement displacement = subject.rollout().get().displacement();
    findings.given(
        displacement.siteTroubles(),
        troubles ->
            findings.given(
                displacement.restarts(),
                sites -> troubles.forEach(trouble -> report(trouble, sites, subject, findings))));
  }

  private static void report(
      Trouble trouble, List<SiteRestart> sites, Subject subject, Findings findings) {
    SiteRestart site =
        sites.stream().filter(each -> each.next().equals(trouble.pod())).findFirst().orElseThrow();
    String message = PlacementWords.trouble(trouble, sites);
    if (!trouble.isCertain()) {
      findings.cannotTell(new Gap(Gap.Cause.UNTELLING, "site " + site.site().name(), message));
      for (String claim : trouble.pod().scheduling().claims()) {
        findings.given(
            subject.cluster().workloads().volumeOf(subject.inNamespace(claim)), read -> {});
      }
      return;
    }
    // A zone without any node has a finding of its own.
    site.zone()
        .ifPresent(
            zone ->
                findings.given(
                    subject.cluster().workloads().someNodesIn(zone),
                    nodes -> {
                      if (!nodes.isEmpty()) {
                        findings.add(sizeOf(site.site()), message);
                      }
                    }));
  }

  private static FieldPath sizeOf(Site site) {
    return site.resources().map(Compute::path).orElse(site.path());
  }
}
