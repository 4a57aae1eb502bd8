package io.brprep.internal.bloodraven.pods;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.podadmission.NamespaceRules;
import io.brprep.internal.kubernetes.podadmission.PodSpec;
import io.brprep.internal.kubernetes.podadmission.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The sites of a group that get a new pod.
 *
 * @param group as it will be stored
 * @param sites in the order in which they do
 */
public record Restarts(Group group, List<Site> sites, Manner manner) {

  /** How the pods come to be replaced. */
  public enum Manner {
    /** The operator rewrites each site's Deployment in turn. */
    IN_TURN,
    /** It rewrites them all together, so all the old pods leave before any new one comes. */
    AT_ONCE,
    /** The pods are evicted. Their Deployments stay as they are, without any dormant edit. */
    EVICTED
  }

  /** What the namespace makes of each site's next pod, in the order of {@link #sites}. */
  public Fact<List<Verdict>> verdicts(ClusterView cluster) {
    if (sites.isEmpty()) {
      return Fact.known(List.of());
    }
    NamespaceRules rules = new NamespaceView(cluster, group.id().namespace()).rules();
    if (rules.admitEverything()) {
      return Fact.known(Collections.nCopies(sites.size(), Verdict.ADMITTED));
    }
    if (rules.ranges() instanceof Fact.Unknown<?> unknown
        && unknown.gap().cause() == Gap.Cause.UNREAD) {
      // Most namespaces have no rule, so the Deployments are asked for only once that is known.
      return Fact.unknown(unknown.gap());
    }
    Fact<List<SitePod>> pods = cluster.sitePods(group.id());
    Fact<List<SiteDeployment>> deployments = cluster.siteDeployments(group.id());
    return pods.flatMap(
        running -> deployments.map(present -> rules.judge(replacements(running, present))));
  }

  private List<NamespaceRules.Replacement> replacements(
      List<SitePod> pods, List<SiteDeployment> deployments) {
    List<NamespaceRules.Replacement> replacements = new ArrayList<>();
    for (Site site : sites) {
      List<PodSpec> leaving =
          leavingBefore(site).stream()
              .flatMap(each -> pods.stream().filter(pod -> pod.site().equals(each.name())))
              .map(SitePod::spec)
              .toList();
      replacements.add(new NamespaceRules.Replacement(leaving, next(site, pods, deployments)));
    }
    return replacements;
  }

  private List<Site> leavingBefore(Site site) {
    if (manner == Manner.IN_TURN) {
      return List.of(site);
    }
    return site.equals(sites.get(0)) ? sites : List.of();
  }

  /** A site without a Deployment or a pod is treated as another site of the group has been. */
  private PodSpec next(Site site, List<SitePod> pods, List<SiteDeployment> deployments) {
    List<SiteDeployment> ownFirst =
        deployments.stream()
            .sorted(Comparator.comparing(each -> !each.site().equals(site.name())))
            .toList();
    if (ownFirst.isEmpty()) {
      return NextPod.declared(group, site);
    }
    SiteDeployment model = ownFirst.get(0);
    boolean keepsTemplate = manner == Manner.EVICTED && model.site().equals(site.name());
    PodSpec template =
        keepsTemplate ? model.template() : NextPod.rendered(group, site, model.template());
    for (SiteDeployment deployment : ownFirst) {
      for (SitePod pod : pods) {
        if (pod.site().equals(deployment.site()) && pod.hash().equals(deployment.hash())) {
          return new Mutations(deployment.template(), pod.spec()).applyTo(template);
        }
      }
    }
    return template;
  }
}
