package io.brprep.internal.bloodraven.change;

import static io.brprep.internal.bloodraven.change.ChangeClass.DESTRUCTIVE;
import static io.brprep.internal.bloodraven.change.ChangeClass.DRAINING;
import static io.brprep.internal.bloodraven.change.ChangeClass.REPLACEMENT;
import static io.brprep.internal.bloodraven.change.EditInGroup.inPlace;

import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.Release;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The rows of the {@link CostTable} whose cost depends on the sites. */
final class SiteCosts {
  private SiteCosts() {}

  static Cost serviceType(EditInGroup c) {
    boolean changes =
        c.edit().item().isEmpty()
            ? !c.edit().before().asText("ClusterIP").equals(c.edit().after().asText("ClusterIP"))
            : c.stays(
                c.edit().item(), (old, site) -> !old.serviceType().equals(site.serviceType()));
    return changes
        ? Cost.of(
                REPLACEMENT, "a Service of another type can lose its external address or node port")
            .remedy("Move clients off the old address first.")
        : inPlace("the Service keeps its type");
  }

  /** Only a site at the first place that differs can still see the others in the same order. */
  static Cost order(EditInGroup c) {
    List<String> before = c.stored().sites().stream().map(Site::name).toList();
    List<String> after = c.proposal().sites().stream().map(Site::name).toList();
    int first = Arrays.mismatch(before.toArray(), after.toArray());
    List<String> undisturbed =
        Stream.of(before, after)
            .flatMap(names -> names.stream().skip(Math.max(0, first)).limit(1))
            .filter(site -> peers(before, site).equals(peers(after, site)))
            .toList();
    String why = "a site's peers are listed in its pod, in order";
    if (c.proposal().release().generation() != Generation.V1_6) {
      return c.restart(SiteScope.allBut(undisturbed), why);
    }
    // The server_id is in the pod but not in its hash, and Recreate applies that at once.
    boolean recreate = c.proposal().strategy().isRecreate();
    return c.restart(
        SiteScope.allBut(
            undisturbed.stream()
                .filter(site -> !recreate || before.indexOf(site) == after.indexOf(site))
                .toList()),
        why + ", and a site that moves gets another server_id at its next restart");
  }

  private static List<String> peers(List<String> sites, String self) {
    return sites.stream().filter(name -> !name.equals(self)).toList();
  }

  static Cost membership(EditInGroup c) {
    String site = c.edit().item();
    if (!c.edit().isAddition()) {
      return c.restart(
              DESTRUCTIVE,
              SiteScope.ALL,
              "site "
                  + site
                  + " is removed: its Deployment, Services and claim are orphaned, and a new name"
                  + " starts empty")
          .remedy(
              "Make sure that "
                  + site
                  + " is not active and holds no data that exists only there.");
    }
    Cost cost =
        c.restart(
            SiteScope.ALL,
            "site "
                + site
                + " is added and cloned from the primary, unthrottled; the peer lists change");
    return c.proposal().has(Release.Trait.STRICT_ADMISSION) ? cost.oneWay() : cost;
  }

  static Cost role(EditInGroup c) {
    boolean demoted =
        c.editsActiveSite()
            && c.proposal().site(c.edit().item()).filter(Site::isCandidate).isEmpty();
    return demoted
        ? Cost.of(DRAINING, "the active site stops being a candidate, so the operator fences it")
            .remedy("Promote another site first, with kubectl bloodraven promote.")
        : inPlace("the group's monitor reloads; no pod restarts");
  }

  static Cost size(EditInGroup c) {
    return c.proposal().has(Release.Trait.GROWS_CLAIMS)
        ? inPlace("the claim grows if its class allows expansion, and cannot shrink again").oneWay()
        : EditInGroup.ignored(
            "operator " + c.proposal().release().label() + " does not resize an existing claim",
            "Expand the site's claim yourself.");
  }

  static Cost storageClass(EditInGroup c) {
    String why = "an existing claim keeps its class";
    return c.proposal().has(Release.Trait.STRICT_ADMISSION)
        ? inPlace(why)
        : EditInGroup.ignored(why, "Add a site on the new class instead.");
  }
}
