package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.eviction.Displacement;
import io.brprep.internal.bloodraven.eviction.PlacementWords;
import io.brprep.internal.bloodraven.eviction.SiteRestart;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteId;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.Compute;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** What becomes of the pods that a change displaces. */
final class PlacementChecks {
  private PlacementChecks() {}

  static void unschedulableSite(Subject subject, Findings findings) {
    if (subject.rollout().isEmpty()) {
      return;
    }
    Displacement displacement = subject.rollout().get().displacement();
    displacement
        .refusals()
        .use(
            refusals ->
                refusals.forEach(
                    refusal ->
                        findings.add(sizeOf(refusal.site()), PlacementWords.refusal(refusal))),
            findings::cannotTell);
    findings.given(
        displacement.siteTroubles(),
        troubles ->
            findings.given(
                displacement.restarts(),
                sites -> troubles.forEach(trouble -> report(trouble, sites, subject, findings))));
  }

  static void evictsAnotherGroup(Subject subject, Findings findings) {
    evicted(
        subject,
        findings,
        pods -> {
          Map<ObjectId, List<String>> podsByGroup = new TreeMap<>();
          for (Pod pod : pods) {
            SiteId.of(pod)
                .map(SiteId::group)
                .filter(group -> !group.equals(subject.group().id()))
                .ifPresent(
                    group ->
                        podsByGroup
                            .computeIfAbsent(group, unused -> new ArrayList<>())
                            .add(pod.id().name()));
          }
          podsByGroup.forEach(
              (group, names) ->
                  findings.add(
                      Group.SITES,
                      "the taint evicts the MySQL of group %s (%s), which does not tolerate it"
                          .formatted(group, Words.few(names))));
        });
  }

  static void evictionLosesPod(Subject subject, Findings findings) {
    evicted(
        subject,
        findings,
        pods -> {
          namesOf(pods, Pod.Owner.Kind.NONE)
              .map(names -> "the taint evicts " + names + ", which no controller will recreate")
              .ifPresent(message -> findings.add(Group.SITES, message));
          namesOf(pods, Pod.Owner.Kind.JOB)
              .map(
                  names ->
                      "the taint evicts " + names + "; a Job loses its work, and may fail for good")
              .ifPresent(message -> findings.add(Group.SITES, message));
        });
  }

  private static void evicted(Subject subject, Findings findings, Consumer<List<Pod>> then) {
    subject
        .rollout()
        .map(Rollout::displacement)
        .ifPresent(
            each -> findings.given(each.evictions(), evictions -> then.accept(evictions.pods())));
  }

  private static Optional<String> namesOf(List<Pod> pods, Pod.Owner.Kind owner) {
    List<String> names =
        pods.stream()
            .filter(pod -> pod.owner().kind() == owner && SiteId.of(pod).isEmpty())
            .map(pod -> pod.id().toString())
            .toList();
    return names.isEmpty() ? Optional.empty() : Optional.of(Words.few(names));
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
