package io.brprep.internal.output;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The pods that the plans of some groups evict. */
final class EvictedPods {
  private EvictedPods() {}

  static Stream<Pod> by(GroupResult group) {
    return group.plan().flatMap(Plan::evictions).stream()
        .flatMap(evictions -> evictions.pods().stream());
  }

  /** Such as {@code shop/checkout ×4}. A pod that several groups evict counts once. */
  static List<String> byWorkload(List<GroupResult> groups) {
    Set<ObjectId> seen = new HashSet<>();
    Multiset<String> counted = TreeMultiset.create();
    groups.stream()
        .flatMap(EvictedPods::by)
        .filter(pod -> seen.add(pod.id()))
        .forEach(pod -> counted.add(pod.workload().toString()));
    Set<String> losing =
        groups.stream()
            .flatMap(EvictedPods::by)
            .filter(pod -> pod.departure().losesEmptyDir())
            .map(pod -> pod.workload().toString())
            .collect(Collectors.toSet());
    return counted.entrySet().stream()
        .map(
            each ->
                each.getElement()
                    + " ×"
                    + each.getCount()
                    + (losing.contains(each.getElement()) ? " (loses an emptyDir)" : ""))
        .toList();
  }
}
