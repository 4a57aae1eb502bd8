package io.brprep.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.brprep.internal.bloodraven.progress.WatchPlan;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * {@link Sample#good} in a {@link PlayedCluster}, on iad, with the operator's part played from a
 * script. Steps are parted by {@code ;} and come a second apart.
 *
 * <pre>{@code
 * store                  the planned spec is stored
 * PATH=YAML, -PATH       edits the stored group; an edit of the status lasts until `forget`
 * stop SITE              its Deployment takes the stored spec and a new hash, and its pod goes
 * lose SITE              its pod goes, and its Deployment stays as it is
 * start SITE             it gets a Ready pod
 * restart SITE           stop, and a second later start
 * promote SITE           it becomes the active site
 * roll                   a whole ordered update, from iad to pdx
 * delete                 the group is deleted
 * disconnect, reconnect  the cluster cannot be reached, and can be again
 * mute Kind              no more events come for that kind
 * wait SECONDS
 * }</pre>
 */
public final class PlayedGroup {
  private static final String ROLL = "restart pdx; restart reader; promote pdx; restart iad";
  private static final String TEMPLATE =
      """
      metadata:
        labels: {app.kubernetes.io/name: mysql, app.kubernetes.io/instance: %s,
          app.kubernetes.io/managed-by: bloodraven, bloodraven.shipstream.io/site: %s}
        annotations: {bloodraven.shipstream.io/spec-hash: "%016x"}
      spec:
        containers: [{name: mysql, image: %s, resources: %s}]
      """;

  private final PlayedCluster cluster;
  private final Generation generation;
  private final ObjectId id;
  private final Scenario change;
  private final Map<String, JsonNode> templates = new HashMap<>();
  private final Set<String> down = new HashSet<>();
  private final List<String> statusEdits = new ArrayList<>();
  private Sample group;
  private String active = "iad";
  private int hashes;
  private Duration scripted = Duration.ZERO;

  /** A group at rest, for which a change is planned in the words of a {@link Scenario}. */
  public PlayedGroup(PlayedCluster cluster, Generation generation, ObjectId id, String planned) {
    this.cluster = cluster;
    this.generation = generation;
    this.id = id;
    this.change = new Scenario(generation).then("metadata.generation=1; on iad;" + planned);
    this.group =
        Sample.good(generation)
            .with("metadata", "{namespace: %s, name: %s}".formatted(id.namespace(), id.name()))
            .with("metadata.uid", Estate.GROUP_UID)
            .with("metadata.generation", "1");
    for (JsonNode site : group.tree().at("/spec/sites")) {
      render(site.get("name").asText());
      start(site.get("name").asText());
    }
  }

  public WatchPlan plan() {
    WatchPlan plan = change.live().baseline().orElseThrow();
    return new WatchPlan(
        id,
        plan.kind(),
        plan.origin(),
        plan.specDigest(),
        plan.steps(),
        plan.primaryIsOpen(),
        plan.sites());
  }

  /** Plans these steps, after those that are planned already. */
  public PlayedGroup play(String script) {
    for (String step : Splitter.on(';').trimResults().omitEmptyStrings().split(script)) {
      List<String> words = Splitter.on(' ').limit(2).splitToList(step);
      String rest = Iterables.get(words, 1, "");
      switch (words.get(0)) {
        case "roll" -> play(ROLL);
        case "restart" -> play("stop " + rest + "; start " + rest);
        case "wait" -> scripted = scripted.plusSeconds(Long.parseLong(rest));
        default -> {
          scripted = scripted.plusSeconds(1);
          cluster.at(scripted, () -> act(step, words.get(0), rest));
        }
      }
    }
    return this;
  }

  private void act(String step, String verb, String rest) {
    switch (verb) {
      case "store" -> storeSpec(group.with("spec", change.group().tree().get("spec")));
      case "stop" -> {
        render(rest);
        lose(rest);
      }
      case "lose" -> lose(rest);
      case "start" -> start(rest);
      case "promote" -> {
        active = rest;
        report();
      }
      case "forget" -> {
        statusEdits.clear();
        report();
      }
      case "delete" -> cluster.delete(Resource.GROUPS, id);
      case "disconnect" -> cluster.disconnect();
      case "reconnect" -> cluster.reconnect();
      case "mute" -> cluster.mute(Resource.ofKind(rest).orElseThrow());
      default -> edit(step);
    }
  }

  private void edit(String step) {
    if (step.matches("-?status.*")) {
      statusEdits.add(step);
      report();
    } else {
      storeSpec(Scenario.edit(group, step));
    }
  }

  private void storeSpec(Sample edited) {
    long next = group.tree().at("/metadata/generation").asLong() + 1;
    group = edited.with("metadata.generation", Long.toString(next));
    report();
  }

  private void render(String site) {
    Cursor spec = Cursor.at(group.tree()).field("spec");
    JsonNode resources = spec.field("sites").named(site).orElseThrow().field("resources").node();
    templates.put(
        site,
        Sample.yaml(
            TEMPLATE.formatted(id.name(), site, ++hashes, spec.field("image").node(), resources)));
  }

  private void lose(String site) {
    down.add(site);
    storeDeployment(site, 0);
    cluster.delete(Resource.PODS, new ObjectId(id.namespace(), name(site)));
    report();
  }

  private void start(String site) {
    down.remove(site);
    cluster.store(
        Resource.PODS,
        named(site, templates.get(site))
            .with("status", "{phase: Running, conditions: [{type: Ready, status: 'True'}]}")
            .tree());
    storeDeployment(site, 1);
    report();
  }

  private void storeDeployment(String site, int ready) {
    JsonNode template = templates.get(site);
    String status =
        "{observedGeneration: 1, replicas: %s, updatedReplicas: %1$s, availableReplicas: %1$s}";
    cluster.store(
        Resource.DEPLOYMENTS,
        named(site, template)
            .with("metadata.generation", "1")
            .without("spec")
            .with("spec.template", template)
            .with("status", status.formatted(ready))
            .tree());
  }

  private void report() {
    Sample reported = group.runningOn(active);
    JsonNode sites = reported.tree().at("/status/sites");
    for (int i = 0; i < sites.size(); i++) {
      if (down.contains(sites.get(i).get("name").asText())) {
        reported =
            reported.with(
                "status.sites." + i + ".state", generation.either("unreachable", "Unreachable"));
      }
    }
    for (String edit : statusEdits) {
      reported = Scenario.edit(reported, edit);
    }
    cluster.store(Resource.GROUPS, reported.tree());
  }

  private Sample named(String site, JsonNode template) {
    return new Sample(generation, (ObjectNode) template)
        .with("metadata.namespace", id.namespace())
        .with("metadata.name", name(site));
  }

  private String name(String site) {
    return "mysql-" + id.name() + "-" + site;
  }
}
