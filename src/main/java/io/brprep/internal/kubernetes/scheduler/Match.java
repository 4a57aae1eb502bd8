package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Requirement;
import io.brprep.internal.kubernetes.objects.Scheduling.PodTerm;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Whether a term of affinity or anti-affinity means a pod. */
enum Match {
  NO,
  /** It depends on the labels of the pod's namespace, which brprep does not read. */
  MAYBE,
  YES;

  /** The one label that every namespace is known to have. */
  private static final String NAME_LABEL = "kubernetes.io/metadata.name";

  static Match of(PodTerm term, Pod pod) {
    if (term.selector().isEmpty() || !Requirement.allMet(term.selector().get(), pod.labels())) {
      return NO;
    }
    String namespace = pod.id().namespace();
    if (term.namespaces().contains(namespace)) {
      return YES;
    }
    return term.namespaceSelector().map(selector -> ofNamespace(selector, namespace)).orElse(NO);
  }

  static Match ofAll(List<PodTerm> terms, Pod pod) {
    return terms.stream().map(term -> of(term, pod)).min(Comparator.naturalOrder()).orElse(YES);
  }

  private static Match ofNamespace(List<Requirement> selector, String namespace) {
    List<Requirement> byName =
        selector.stream().filter(requirement -> requirement.key().equals(NAME_LABEL)).toList();
    if (!Requirement.allMet(byName, Map.of(NAME_LABEL, namespace))) {
      return NO;
    }
    return byName.size() == selector.size() ? YES : MAYBE;
  }
}
