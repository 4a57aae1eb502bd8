package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.eviction.Displacement;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.pods.Restarts;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.podadmission.Refusal;
import io.brprep.internal.kubernetes.podadmission.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Whether a site that loses its pod gets a new one, with its data. */
final class RestartChecks {
  private RestartChecks() {}

  static void podRefused(Subject subject, Findings findings) {
    Restarts restarts = restarts(subject);
    findings.given(
        restarts.verdicts(subject.cluster()),
        verdicts -> report(restarts.sites(), verdicts, findings));
  }

  static void claimDeleting(Subject subject, Findings findings) {
    Group group = subject.group();
    for (Site site : restarts(subject).sites()) {
      String claim = group.objectName(site.name() + "-data");
      findings.given(
          subject.namespace().isClaimDeleting(claim),
          deleting -> {
            if (deleting) {
              findings.add(
                  site.path().field("storage"),
                  "claim %s has been deleted, and goes with the pod that uses it: site %s then loses its data"
                      .formatted(claim, site.name()));
            }
          });
    }
  }

  /** Sites that are refused for the same reason share a finding. */
  private static void report(List<Site> sites, List<Verdict> verdicts, Findings findings) {
    Map<Refusal, List<Site>> refused = new LinkedHashMap<>();
    for (int i = 0; i < sites.size(); i++) {
      verdicts.get(i).doubts().forEach(findings::cannotTell);
      for (Refusal refusal : verdicts.get(i).refusals()) {
        refused.computeIfAbsent(refusal, unused -> new ArrayList<>()).add(sites.get(i));
      }
    }
    refused.forEach(
        (refusal, its) ->
            findings.add(
                its.get(0).path(),
                "%s refuses the next pod of %s %s: %s"
                    .formatted(
                        refusal.by(),
                        its.size() == 1 ? "site" : "sites",
                        Words.few(its.stream().map(Site::name).toList()),
                        refusal.why())));
  }

  /** Every site of a new group gets its first pod. */
  private static Restarts restarts(Subject subject) {
    Group group = subject.group();
    if (subject.rollout().isEmpty()) {
      return new Restarts(
          group, List.copyOf(group.sitesByName().values()), Restarts.Manner.AT_ONCE);
    }
    Displacement displacement = subject.rollout().get().displacement();
    Restarts.Manner byOperator =
        group.strategy().isRecreate() ? Restarts.Manner.AT_ONCE : Restarts.Manner.IN_TURN;
    return new Restarts(
        group,
        displacement.replaced(),
        displacement.disruption().emptiesNodes() ? Restarts.Manner.EVICTED : byOperator);
  }
}
