package io.brprep.internal.bloodraven.health;

import static io.brprep.internal.bloodraven.health.Quoting.bracket;
import static io.brprep.internal.bloodraven.health.Quoting.saying;
import static io.brprep.internal.bloodraven.health.Runbook.step;

import io.brprep.internal.bloodraven.group.PodTrouble;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Located;
import io.brprep.internal.kubernetes.objects.Node;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Why a site does not answer the operator, as far as its pod and its nodes tell. */
final class Reachability {
  private Reachability() {}

  static void examine(Examination exam) {
    for (SiteStatus site : exam.sites()) {
      if (site.state() == SiteStatus.State.UNREACHABLE) {
        exam.found().add(new Unreachable(site.name(), site.lastSeen(), cause(exam, site.name())));
      }
    }
  }

  private static Cause cause(Examination exam, String site) {
    return exam.source()
        .sitePods(exam.group().id())
        .fold(
            pods -> cause(exam, site, RunningPods.newest(pods, site)),
            gap -> new Unseen(site, gap));
  }

  private static Cause cause(Examination exam, String site, Optional<SitePod> pod) {
    Optional<String> node = pod.flatMap(SitePod::node);
    boolean nodeDown =
        node.isPresent()
            && exam.source()
                .node(node.get())
                .fold(found -> found.filter(Node::ready).isEmpty(), gap -> false);
    if (node.isEmpty() || nodeDown) {
      Optional<String> zone = exam.group().site(site).flatMap(Site::zone).map(Located::value);
      if (zone.isPresent()
          && exam.source().nodesInZone(zone.get()).fold(Reachability::areAllDown, gap -> false)) {
        return new ZoneDown(zone.get(), node);
      }
    }
    if (nodeDown) {
      return new NodeDown(node.orElseThrow());
    }
    return pod.isPresent()
        ? new PodFault(pod.get())
        : new NoPod(site, deploymentFailure(exam, site));
  }

  private static boolean areAllDown(List<Node> nodes) {
    return !nodes.isEmpty() && nodes.stream().noneMatch(Node::ready);
  }

  private static String deploymentFailure(Examination exam, String site) {
    List<SiteDeployment> deployments =
        exam.source().siteDeployments(exam.group().id()).fold(known -> known, gap -> List.of());
    return deployments.stream()
        .filter(deployment -> deployment.site().equals(site))
        .flatMap(deployment -> deployment.failure().stream())
        .findFirst()
        .orElse("");
  }

  private record Unreachable(String site, Optional<Instant> lastSeen, Cause cause)
      implements Reason {
    @Override
    public Kind kind() {
      return Kind.SITE_UNREACHABLE;
    }

    @Override
    public List<String> sites() {
      return List.of(site);
    }

    @Override
    public String describe() {
      return "site "
          + site
          + " is unreachable"
          + bracket(lastSeen.map(time -> "last seen " + time).orElse(""))
          + saying(cause.describe());
    }

    @Override
    public List<String> next(Runbook runbook) {
      return cause.next(runbook);
    }

    @Override
    public Optional<String> commonCause() {
      return cause.common();
    }
  }

  private interface Cause {
    String describe();

    List<String> next(Runbook runbook);

    default Optional<String> common() {
      return Optional.empty();
    }
  }

  private record ZoneDown(String zone, Optional<String> node) implements Cause {
    @Override
    public String describe() {
      return common().orElseThrow()
          + bracket(node.map(name -> "its pod's node " + name + " is not Ready").orElse(""));
    }

    @Override
    public Optional<String> common() {
      return Optional.of("every node in zone " + zone + " is down");
    }

    @Override
    public List<String> next(Runbook runbook) {
      return List.of(
          step(
              "Bring a node of the zone back, since the site's volume cannot leave it",
              runbook.kubectlAnywhere("get", "nodes", "-l", Node.ZONE_LABEL + "=" + zone)),
          "Keep the site's claim, and restart no other site meanwhile");
    }
  }

  private record NodeDown(String node) implements Cause {
    @Override
    public String describe() {
      return "its pod's node " + node + " is not Ready";
    }

    @Override
    public Optional<String> common() {
      return Optional.of("node " + node + " is not Ready");
    }

    @Override
    public List<String> next(Runbook runbook) {
      return List.of(
          step(
              "See what is wrong with the node",
              runbook.kubectlAnywhere("describe", "node/" + node)),
          "Do not delete the pod by force while the machine may still run, or two servers could"
              + " open one volume");
    }
  }

  private record PodFault(SitePod pod) implements Cause {
    @Override
    public String describe() {
      return "pod "
          + pod.name()
          + " "
          + pod.trouble()
              .map(PodTrouble::describe)
              .orElse(
                  "is Ready, so it has only just come back or the operator cannot reach or sign in"
                      + " to it");
    }

    @Override
    public List<String> next(Runbook runbook) {
      String name = "pod/" + pod.name();
      List<String> steps = new ArrayList<>();
      steps.add(step("Read the pod's Events", runbook.kubectl("describe", name)));
      PodTrouble.Kind trouble =
          pod.trouble().map(PodTrouble::kind).orElse(PodTrouble.Kind.NOT_READY);
      String container =
          pod.trouble().map(PodTrouble::container).filter(each -> !each.isEmpty()).orElse("mysql");
      if (trouble == PodTrouble.Kind.CRASHING || trouble == PodTrouble.Kind.OUT_OF_MEMORY) {
        steps.add(
            step(
                "Read the log of the run that ended",
                runbook.kubectl("logs", name, "--container=" + container, "--previous")));
      } else if (trouble == PodTrouble.Kind.NOT_READY) {
        steps.add(step("Read its log", runbook.logs(pod.site(), container)));
      }
      if (trouble == PodTrouble.Kind.OUT_OF_MEMORY) {
        steps.add(
            "Plan a higher memory limit or a smaller buffer pool. An ordered update passes over a"
                + " site that is down, so the edit reaches it only once it stays up");
      }
      return steps;
    }
  }

  /**
   * The site has no pod.
   *
   * @param failure what its Deployment says of that, or empty
   */
  private record NoPod(String site, String failure) implements Cause {
    @Override
    public String describe() {
      return "it has no pod" + bracket(failure);
    }

    @Override
    public List<String> next(Runbook runbook) {
      return List.of(
          step(
              "See whether its Deployment is making one",
              runbook.kubectl("describe", runbook.deployment(site))));
    }
  }

  private record Unseen(String site, Gap gap) implements Cause {
    @Override
    public String describe() {
      return "its pod would tell why, but " + gap.describe();
    }

    @Override
    public List<String> next(Runbook runbook) {
      return List.of(
          step("Read the pod's Events", runbook.describePods(site)),
          step("Read its log", runbook.logs(site, "mysql")));
    }
  }
}
