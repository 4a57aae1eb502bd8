package io.brprep.internal.assess.check;

import static java.util.stream.Collectors.toSet;

import io.brprep.internal.bloodraven.eviction.Displacement;
import io.brprep.internal.bloodraven.eviction.PlacementWords;
import io.brprep.internal.bloodraven.eviction.Relocation;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteId;
import io.brprep.internal.bloodraven.group.SiteWorkload;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.Budget;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.scheduler.DrainBudgets;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What becomes of the pods that a taint or a drain evicts. */
public final class EvictionChecks {
  private EvictionChecks() {}

  /**
   * The finding {@code eviction-strands-pod}, if it holds for groups that move together. Its
   * absence is not known if a pod's volume could not be read.
   */
  public static Fact<List<Finding>> stranded(List<Displacement> unit, ClusterView cluster) {
    var findings = new Findings(Rule.EVICTION_STRANDS_POD);
    findings.given(
        new Relocation(unit, cluster).evictedInTrouble(),
        troubles -> reportStranded(troubles, cluster, findings));
    return findings.asFact();
  }

  static void strandsPod(Subject subject, Findings findings) {
    Optional<Displacement> displacement = displacement(subject);
    if (displacement.isEmpty()
        || !(displacement.get().taintsNodes() || displacement.get().disruption().emptiesNodes())) {
      return;
    }
    findings.given(
        displacement.get().evictedInTrouble(),
        troubles -> reportStranded(troubles, subject.cluster(), findings));
  }

  static void evictsAnotherGroup(Subject subject, Findings findings) {
    displacement(subject)
        .ifPresent(
            each ->
                findings.given(
                    each.evictions(), evicted -> otherGroups(evicted.pods(), subject, findings)));
  }

  static void losesPod(Subject subject, Findings findings) {
    if (subject.rollout().isEmpty()) {
      return;
    }
    Displacement displacement = subject.rollout().get().displacement();
    Set<Pod> told = new HashSet<>();
    findings.given(
        displacement.drained(), pods -> lost("the drain", pods, told, subject, findings));
    findings.given(
        displacement.evictions(), all -> lost("the taint", all.pods(), told, subject, findings));
  }

  static void drainBlocked(Subject subject, Findings findings) {
    Optional<Displacement> displacement = displacement(subject);
    if (displacement.isEmpty() || displacement.get().disruption().drainedNodes().isEmpty()) {
      return;
    }
    Fact<Map<String, List<Budget>>> budgets = subject.cluster().budgetsByNamespace();
    findings.given(
        displacement.get().drained(),
        pods -> {
          if (!pods.isEmpty()) {
            findings.given(budgets, known -> blocks(pods, known, displacement.get(), findings));
          }
        });
  }

  private static Optional<Displacement> displacement(Subject subject) {
    return subject.rollout().map(Rollout::displacement);
  }

  /** A volume that could not be read is a SKIP. Any other doubt is for the gate to weigh. */
  private static void reportStranded(List<Trouble> all, ClusterView cluster, Findings findings) {
    // Another group's MySQL has findings of its own, here and in that group's report.
    List<Trouble> troubles = all.stream().filter(each -> SiteId.of(each.pod()).isEmpty()).toList();
    List<Trouble> certain = troubles.stream().filter(Trouble::isCertain).toList();
    if (!certain.isEmpty()) {
      findings.add(
          Group.SITES,
          "an evicted pod is left without a node: " + PlacementWords.troubles(certain, List.of()));
    }
    List<Pod> inDoubt =
        troubles.stream().filter(trouble -> !trouble.isCertain()).map(Trouble::pod).toList();
    findings.given(
        cluster.workloads().storageFor(inDoubt),
        storage -> inDoubt.forEach(pod -> storage.gapsOf(pod).forEach(findings::cannotTell)));
  }

  private static void otherGroups(List<Pod> evicted, Subject subject, Findings findings) {
    Map<ObjectId, List<String>> podsByGroup = new TreeMap<>();
    for (Pod pod : evicted) {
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
  }

  private static void lost(
      String cause, List<Pod> evicted, Set<Pod> told, Subject subject, Findings findings) {
    List<Pod> orphans = new ArrayList<>();
    Map<ObjectId, List<Pod>> byJob = new TreeMap<>();
    for (Pod pod : evicted) {
      if (!told.add(pod)) {
        continue;
      }
      if (hasNoController(pod)) {
        orphans.add(pod);
      } else if (pod.owner().kind() == Pod.Owner.Kind.JOB) {
        var job = new ObjectId(pod.id().namespace(), pod.owner().name());
        byJob.computeIfAbsent(job, unused -> new ArrayList<>()).add(pod);
      }
    }
    List<Pod> ofFailingJobs = new ArrayList<>();
    byJob.forEach(
        (id, pods) ->
            findings.given(
                subject.cluster().workloads().job(id),
                job -> {
                  if (job.isEmpty()) {
                    orphans.addAll(pods);
                  } else if (job.get().canFailByEvicting(pods.size())) {
                    ofFailingJobs.addAll(pods);
                  }
                }));
    if (!orphans.isEmpty()) {
      findings.add(
          Group.SITES,
          "%s evicts %s, which no controller will recreate"
              .formatted(cause, PlacementWords.names(orphans)));
    }
    if (!ofFailingJobs.isEmpty()) {
      findings.add(
          Group.SITES,
          "%s evicts %s; that can fail its Job for good, which allows no retry for it"
              .formatted(cause, PlacementWords.names(ofFailingJobs)));
    }
  }

  /** What keeps the displaced pods from a node is for other checks to report. */
  private static void blocks(
      List<Pod> drained,
      Map<String, List<Budget>> budgets,
      Displacement displacement,
      Findings findings) {
    Set<ObjectId> stranded =
        Stream.of(displacement.evictedInTrouble(), displacement.siteTroubles())
            .flatMap(troubles -> troubles.fold(List::stream, gap -> Stream.<Trouble>empty()))
            .filter(Trouble::isCertain)
            .map(trouble -> trouble.pod().id())
            .collect(toSet());
    DrainBudgets.blocks(
            drained, budgets, pod -> hasNoController(pod) || stranded.contains(pod.id()))
        .forEach(block -> findings.add(Group.SITES, PlacementWords.block(block)));
  }

  /** The operator brings back its own pods. */
  private static boolean hasNoController(Pod pod) {
    return pod.owner().kind() == Pod.Owner.Kind.NONE
        && SiteWorkload.of(pod.id().namespace(), pod.labels()).isEmpty();
  }
}
