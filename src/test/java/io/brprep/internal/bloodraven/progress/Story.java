package io.brprep.internal.bloodraven.progress;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.testing.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What really happens to the good group, moment by moment, as its three kinds of object show it.
 */
final class Story {
  static final ObjectId GROUP = new ObjectId("ledger-db", "ledger");
  static final List<String> SITES = List.of("iad", "pdx", "reader");
  private static final String PLANNED = "planned";

  private final Generation generation;
  private final List<Observation> moments = new ArrayList<>();
  private final Map<String, SiteDeployment> deployments = new TreeMap<>();
  private final Map<String, SitePod> pods = new TreeMap<>();
  private Observation.Stored stored;
  private String spec = "old";
  private String active = "iad";
  private String lasting = "";
  private int generationOfSpec = 1;

  Story(Generation generation) {
    this.generation = generation;
    stored = group("");
    for (String site : SITES) {
      template(site, "old", true);
      pods.put(site, new SitePod(GROUP, site, Optional.of("old"), true));
    }
    record();
  }

  /** The plan that brprep makes of a script, for the group as the story begins. */
  WatchPlan plan(String script) {
    Rollout rollout =
        new Scenario(generation)
            .then("on iad; metadata.uid=u; metadata.generation=1;" + lasting + ";" + script)
            .rollout();
    return WatchPlans.of(rollout, script.contains("=>") ? PLANNED : "old")
        .orElseThrow()
        .withHashesOf(moments.get(0).pods());
  }

  List<Observation> moments() {
    return moments;
  }

  Story store() {
    return store(PLANNED);
  }

  Story store(String digest) {
    spec = digest;
    generationOfSpec++;
    return report("");
  }

  /** Writes the status of a group at rest, with these edits. */
  Story report(String edits) {
    stored = group(edits);
    return record();
  }

  /** Edits that every later status has too. */
  Story keep(String edits) {
    lasting = edits;
    return this;
  }

  Story stop(String site, String phase) {
    template(site, "new", false);
    record();
    return lose(site, phase);
  }

  Story lose(String site, String phase) {
    pods.remove(site);
    template(site, deployments.get(site).hash().orElseThrow(), false);
    record();
    return report(down(site) + "; status.updatePhase='" + phase + "'");
  }

  Story start(String site, String phase) {
    Optional<String> hash = deployments.get(site).hash();
    pods.put(site, new SitePod(GROUP, site, hash, false));
    record();
    pods.put(site, new SitePod(GROUP, site, hash, true));
    record();
    template(site, hash.orElseThrow(), true);
    record();
    return report("status.updatePhase='" + phase + "'");
  }

  Story restart(String site) {
    return stop(site, "UpdateReplica").start(site, "WaitReplica");
  }

  Story promote(String site, String edits) {
    active = site;
    return report(edits);
  }

  /** A whole ordered update, of a spec that is stored. */
  Story roll() {
    return restart("pdx")
        .restart("reader")
        .promote("pdx", "status.updatePhase=Failover")
        .stop("iad", "UpdateOldPrimary")
        .start("iad", "WaitOldPrimary")
        .report("");
  }

  /** The watch of a saved plan begins only now, and has missed all before. */
  Story beginHere() {
    moments.subList(0, moments.size() - 1).clear();
    return this;
  }

  Story delete() {
    moments.add(new Observation(Optional.empty(), List.of(), List.of()));
    return this;
  }

  static String down(String site) {
    return "status.sites." + SITES.indexOf(site) + ".state=<unreachable,Unreachable>";
  }

  private Observation.Stored group(String edits) {
    Group group =
        new Scenario(generation)
            .then(
                "on %s; metadata.uid=u; metadata.generation=%d;%s;%s"
                    .formatted(active, generationOfSpec, lasting, edits))
            .rollout()
            .situation()
            .stored();
    return new Observation.Stored(group, spec);
  }

  private void template(String site, String hash, boolean rolledOut) {
    Group group = stored.group();
    deployments.put(
        site,
        new SiteDeployment(
            GROUP,
            site,
            Optional.of(hash),
            rolledOut,
            group.image(),
            group.site(site).flatMap(Site::resources)));
  }

  private Story record() {
    moments.add(
        new Observation(
            Optional.of(stored), List.copyOf(deployments.values()), List.copyOf(pods.values())));
    return this;
  }
}
