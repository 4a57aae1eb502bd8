package io.brprep.internal.bloodraven.pods;

import io.brprep.internal.bloodraven.group.CopiedParts;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.Containers;
import io.brprep.internal.kubernetes.podadmission.ContainerSpec;
import io.brprep.internal.kubernetes.podadmission.PodSpec;
import io.brprep.internal.kubernetes.podadmission.PodSpecReader;
import io.brprep.internal.kubernetes.podadmission.ResourceList;
import io.brprep.internal.kubernetes.podadmission.SecurityContext;
import io.brprep.internal.kubernetes.podadmission.Size;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The pod that the operator will make for a site. Admission and placement both judge this one. */
public final class NextPod {
  public static final String INIT = "init";
  private static final String MYSQL = "mysql";
  private static final String SIDECAR = "sidecar";

  /** The containers that the operator puts into every pod. */
  public static final Set<String> OWN_CONTAINERS = Set.of(INIT, MYSQL, SIDECAR);

  /** No field of the spec sizes the operator's init container, and it has no limits. */
  private static final Size SIZE_OF_INIT =
      new Size(
          new ResourceList(
              Map.of(
                  "cpu",
                  Quantity.parse("100m").orElseThrow(),
                  "memory",
                  Quantity.parse("128Mi").orElseThrow())),
          ResourceList.NONE);

  private static final Gap PRIORITY_UNSEEN =
      new Gap(
          Gap.Cause.UNTELLING,
          "PriorityClass",
          "no pod of the group shows whether the cluster has a default class");

  private NextPod() {}

  /** The pod as far as the spec alone tells. Every level of Pod Security admits its volumes. */
  public static PodSpec declared(Group group, Site site) {
    CopiedParts copied = group.pods().copied();
    SecurityContext security = SecurityContext.from(copied.containerSecurityContext());
    List<ContainerSpec> containers = new ArrayList<>();
    containers.add(ContainerSpec.plain(INIT, Containers.Phase.INIT, SIZE_OF_INIT, security));
    containers.add(ContainerSpec.plain(MYSQL, Containers.Phase.MAIN, sizeOfMysql(site), security));
    containers.add(
        ContainerSpec.plain(
            SIDECAR, Containers.Phase.MAIN, Size.from(copied.sidecarResources()), security));
    containers.addAll(
        PodSpecReader.containers(copied.extraInitContainers(), copied.extraContainers()));
    return new PodSpec(
        containers,
        SecurityContext.from(copied.podSecurityContext()),
        PodSpecReader.appArmorAnnotations(copied.podAnnotations()),
        Map.of(),
        List.of(),
        new PodSpec.QuotaTraits(Fact.unknown(PRIORITY_UNSEEN), false, false, ResourceList.NONE),
        false,
        List.of());
  }

  public static Size sizeOfMysql(Site site) {
    return site.resources().map(Size::of).orElse(Size.NONE);
  }

  /**
   * The template that the operator writes in place of a Deployment's present one. It renders the
   * whole spec, so the present template gives only what the spec does not decide.
   */
  static PodSpec rendered(Group group, Site site, PodSpec template) {
    PodSpec declared = declared(group, site);
    List<ContainerSpec> containers = new ArrayList<>(declared.containers());
    // The operator's init containers come first and end with init. The others are for the keyring.
    int init = template.containers().stream().map(ContainerSpec::name).toList().indexOf(INIT);
    if (init >= 0) {
      SecurityContext security = containers.remove(0).security();
      int first = group.security().encryptedAtRest().isPresent() ? 0 : init;
      containers.addAll(
          0,
          template.containers().subList(first, init + 1).stream()
              .map(own -> own.withSecurity(security))
              .toList());
    }
    return new PodSpec(
        containers,
        declared.security(),
        declared.appArmorAnnotations(),
        template.volumes(),
        template.hostNamespaces(),
        declared.quotaTraits(),
        false,
        template.unmodelled());
  }
}
