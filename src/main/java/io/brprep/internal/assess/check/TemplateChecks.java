package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.CopiedParts;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.pods.NextPod;
import io.brprep.internal.bloodraven.pods.SiteVolumes;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Located;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.podadmission.ContainerSpec;
import io.brprep.internal.kubernetes.podadmission.PodSpecReader;
import io.brprep.internal.kubernetes.podadmission.Size;
import io.brprep.internal.kubernetes.podadmission.validation.ContainerRules;
import io.brprep.internal.kubernetes.podadmission.validation.Faults;
import io.brprep.internal.kubernetes.podadmission.validation.ResourceRules;
import io.brprep.internal.kubernetes.podadmission.validation.SecurityContextRules;
import io.brprep.internal.kubernetes.values.Names;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What the API server refuses in the workloads that the operator builds from a spec. */
final class TemplateChecks {
  private TemplateChecks() {}

  static void invalid(Subject subject, Findings findings) {
    Group group = subject.group();
    if (subject.cluster().isOffline()) {
      for (FieldPath block : group.pods().copiedBlocks()) {
        findings.cannotTell(
            new Gap(
                Gap.Cause.NOT_GIVEN,
                block.toString(),
                "only the installed definition has the names and types of the fields inside"));
      }
    }
    for (Cursor container : group.pods().copied().extras()) {
      Cursor name = container.field("name");
      if (NextPod.OWN_CONTAINERS.contains(name.textOrEmpty())) {
        findings.about(
            name.path(), "the operator has a container named " + name.textOrEmpty() + " too");
      }
    }
    Located<Map<String, String>> labels = group.pods().labels();
    labels
        .value()
        .forEach(
            (key, value) -> {
              if (!Names.isQualifiedName(key) || !Names.isLabelValue(value)) {
                findings.about(labels.path().field(key), "not a valid Kubernetes label");
              }
            });
    CopiedParts copied = group.pods().copied();
    for (Cursor annotation : copied.podAnnotations().fields().values()) {
      if (annotation.path() instanceof FieldPath.Field key
          && !Names.isQualifiedName(key.name().toLowerCase(Locale.ROOT))) {
        findings.about(key, "not a valid key for an annotation");
      }
    }
    Faults faults = validate(subject);
    faults.refused().forEach(fault -> findings.about(fault.path(), fault.value()));
    if (!faults.unjudged().isEmpty() && !runsAlready(subject)) {
      faults
          .unjudged()
          .forEach(
              field ->
                  findings.cannotTell(
                      new Gap(
                          Gap.Cause.UNTELLING,
                          field.toString(),
                          "brprep cannot tell whether Kubernetes takes this")));
      findings.settleBy("try the field in a dry run of a pod");
    }
  }

  private static Faults validate(Subject subject) {
    Group group = subject.group();
    CopiedParts copied = group.pods().copied();
    var faults = new Faults();
    ContainerRules.check(
        copied.extraInitContainers().items(),
        copied.extraContainers().items(),
        new ContainerRules.Pod(
            new SiteVolumes(group, subject.running(), subject.cluster())::has,
            copied.gracePeriodSeconds(),
            subject.namespace().serverVersion()),
        faults);
    SecurityContextRules.check(copied.podSecurityContext(), faults);
    SecurityContextRules.check(copied.containerSecurityContext(), faults);
    group
        .pods()
        .resources()
        .forEach(block -> ResourceRules.check(block.path(), Size.of(block), faults));
    return faults;
  }

  /** The server has taken what the edit leaves alone, if every Deployment has it. */
  private static boolean runsAlready(Subject subject) {
    CopiedParts copied = subject.group().pods().copied();
    if (subject
        .running()
        .filter(stored -> stored.pods().copied().extras().equals(copied.extras()))
        .isEmpty()) {
      return false;
    }
    List<SiteDeployment> deployments =
        subject
            .cluster()
            .siteDeployments(subject.group().id())
            .fold(known -> known, gap -> List.of());
    List<ContainerSpec> extras =
        PodSpecReader.containers(copied.extraInitContainers(), copied.extraContainers());
    return !deployments.isEmpty()
        && deployments.stream().allMatch(each -> each.template().containers().containsAll(extras));
  }
}
