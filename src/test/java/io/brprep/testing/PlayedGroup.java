package io.brprep.testing;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.progress.WatchPlan;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.GivenSource;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * {@link Sample#good} in a {@link PlayedCluster}, on iad, with the operator's part played from a
 * script. Steps are parted by {@code ;} and come a second apart, and {@code <old,new>} spells a
 * word for each generation.
 *
 * <pre>{@code
 * store                  the planned spec and annotations are stored
 * PATH=YAML, -PATH       edits the stored group; an edit of the status lasts until `forget`
 * stop SITE              its Deployment takes the stored spec and a new hash, and its pod goes
 * lose SITE              its pod goes, and its Deployment stays as it is
 * kill SITE              the same, and nothing reports it
 * refuse SITE            its Deployment says that a quota refuses its pod
 * start SITE             it gets a Ready pod, and a Deployment if it is new
 * restart SITE           stop, and a second later start
 * promote SITE           it becomes the active site
 * roll                   a whole ordered update, from iad to pdx
 * stall MESSAGE          the operator reports a stall, until `forget`
 * secret NAME            a Secret is stored anew
 * dns off, dns on        whether the operator writes the DNSEndpoint
 * cache                  each site gets a new Dragonfly pod
 * lease, release         an application's deployment holds the group, and lets it go
 * confine                nothing outside the group's namespace may be read
 * abandon                the operator's own pod goes
 * delete                 the group is deleted
 * disconnect, reconnect  the cluster cannot be reached, and can be again
 * mute Kind, forbid Kind no more events come for that kind; it may not be read
 * wait SECONDS
 * }</pre>
 */
public final class PlayedGroup {
  private static final String ROLL = "restart pdx; restart reader; promote pdx; restart iad";
  private static final Instant LONG_AGO = Estate.NOW.minus(Duration.ofDays(1));
  private static final String READY =
      "{phase: Running, conditions: [{type: Ready, status: 'True'}]}";
  private static final String OPERATOR =
      """
      metadata: {namespace: bloodraven, name: operator, labels: {app.kubernetes.io/name: bloodraven}}
      spec: {containers: [{name: operator}]}
      status: %s
      """;
  private static final String TEMPLATE =
      """
      metadata:
        labels: {app.kubernetes.io/name: mysql, app.kubernetes.io/instance: %s,
          app.kubernetes.io/managed-by: bloodraven, bloodraven.shipstream.io/site: %s}
        annotations: {bloodraven.shipstream.io/spec-hash: "%016x"}
      spec:
        containers:
        - {name: mysql, image: %s, resources: %s}
        - {name: sidecar, env: [{name: PEER_ADDRESSES, value: "%s"}]}
      """;

  private final PlayedCluster cluster;
  private final Generation generation;
  private final ObjectId id;
  private final Scenario change;
  private final Map<String, JsonNode> templates = new HashMap<>();
  private final Map<String, Instant> rendered = new HashMap<>();
  private final Set<String> down = new HashSet<>();
  private final List<String> statusEdits = new ArrayList<>();
  private Sample group;
  private String active = "iad";
  private Optional<Instant> promoted = Optional.empty();
  private boolean writesDns = true;
  private int hashes;
  private Duration scripted = Duration.ZERO;

  /** A group at rest, for which a change is planned in the words of a {@link Scenario}. */
  public PlayedGroup(PlayedCluster cluster, Generation generation, ObjectId id, String planned) {
    this.cluster = cluster;
    this.generation = generation;
    this.id = id;
    this.change = new Scenario(generation).then(planned);
    this.group =
        new Scenario(generation)
            .then(planned.replaceFirst("=>.*", ""))
            .group()
            .with("metadata.namespace", id.namespace())
            .with("metadata.name", id.name())
            .with("metadata.uid", Estate.GROUP_UID)
            .with("metadata.generation", "1")
            .with("metadata.creationTimestamp", quoted(LONG_AGO));
    cluster.store(Resource.DEFINITIONS, Definitions.crd(generation));
    cluster.store(Resource.PODS, Sample.yaml(OPERATOR.formatted(READY)));
    secret("ledger-app", LONG_AGO);
    sites().forEach(site -> start(site, LONG_AGO));
  }

  /** The report on the change, from the cluster as it is now. */
  public Report report() {
    return change.liveRunIn(
        new GivenSource(new ClusterOrigin("test", "memory"), id.namespace(), cluster));
  }

  public WatchPlan plan() {
    return Iterables.getOnlyElement(report().groups()).baseline().orElseThrow();
  }

  /** The plan of a group that has the same past as this one, and another name. */
  public static WatchPlan renamed(WatchPlan plan, ObjectId id) {
    return new WatchPlan(
        id,
        plan.kind(),
        plan.origin(),
        plan.specDigest(),
        plan.steps(),
        plan.primaryIsOpen(),
        plan.keepsHashes(),
        plan.sites(),
        plan.expectations(),
        plan.saved());
  }

  /** When the last step that is planned so far comes. */
  public Duration scripted() {
    return scripted;
  }

  /** Plans these steps, after those that are planned already. */
  public PlayedGroup play(String script) {
    String spelt = script.replaceAll("<([^,>]*),([^>]*)>", generation.either("$1", "$2"));
    for (String step : Splitter.on(';').trimResults().omitEmptyStrings().split(spelt)) {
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
      case "store" -> storePlanned();
      case "stop" -> {
        render(rest, cluster.now());
        lose(rest);
      }
      case "lose" -> lose(rest);
      case "kill" -> cluster.delete(Resource.PODS, new ObjectId(id.namespace(), name(rest)));
      case "refuse" ->
          storeDeployment(
              rest, 0, "[{type: ReplicaFailure, status: 'True', message: exceeded quota}]");
      case "start" -> start(rest, cluster.now());
      case "promote" -> {
        active = rest;
        promoted = Optional.of(cluster.now());
        writeStatus();
      }
      case "stall" ->
          edit(
              "status.conditions.1={type: Updating, status: '%s', reason: OrderedUpdateStalled, message: '%s'}"
                  .formatted(generation.either("False", "True"), rest));
      case "forget" -> {
        statusEdits.clear();
        writeStatus();
      }
      case "secret" -> secret(rest, cluster.now());
      case "dns" -> {
        writesDns = rest.equals("on");
        writeDns();
      }
      case "cache" -> sites().forEach(this::startCache);
      case "abandon" -> cluster.delete(Resource.PODS, new ObjectId("bloodraven", "operator"));
      case "lease" ->
          cluster.store(Resource.LEASES, object(leaseName(), Sample.yaml("{}"), LONG_AGO).tree());
      case "release" -> cluster.delete(Resource.LEASES, new ObjectId(id.namespace(), leaseName()));
      case "confine" ->
          cluster.forbid(
              (resource, namespace) ->
                  !namespace.equals(id.namespace()) && resource != Resource.DEFINITIONS);
      case "delete" -> cluster.delete(Resource.GROUPS, id);
      case "disconnect" -> cluster.disconnect();
      case "reconnect" -> cluster.reconnect();
      case "mute" -> cluster.mute(Resource.ofKind(rest).orElseThrow());
      case "forbid" -> cluster.forbid((resource, namespace) -> resource.kind().equals(rest));
      default -> edit(step);
    }
  }

  private void storePlanned() {
    ObjectNode planned = change.group().tree();
    Sample edited = group.with("spec", planned.get("spec"));
    JsonNode annotations = planned.at("/metadata/annotations");
    store(annotations.isObject() ? edited.with("metadata.annotations", annotations) : edited);
  }

  private void edit(String step) {
    if (step.matches("-?status.*")) {
      statusEdits.add(step);
      writeStatus();
    } else {
      store(Scenario.edit(group, step));
    }
  }

  private void store(Sample edited) {
    boolean editsSpec = !edited.tree().get("spec").equals(group.tree().get("spec"));
    group = edited;
    if (editsSpec) {
      long next = group.tree().at("/metadata/generation").asLong() + 1;
      group =
          group
              .with("metadata.generation", Long.toString(next))
              .with(
                  "metadata.managedFields",
                  "[{manager: kubectl-patch, operation: Update, time: %s, fieldsV1: {'f:spec': {}}}]"
                      .formatted(quoted(cluster.now())));
    }
    writeStatus();
  }

  private void render(String site, Instant time) {
    rendered.put(site, time);
    String peers =
        sites().stream()
            .filter(other -> !other.equals(site))
            .map(other -> name(other) + "-internal." + id.namespace() + ".svc.cluster.local:8080")
            .collect(joining(","));
    templates.put(
        site,
        Sample.yaml(
            TEMPLATE.formatted(
                id.name(),
                site,
                ++hashes,
                spec().field("image").node(),
                site(site).field("resources").node(),
                peers)));
  }

  private void lose(String site) {
    down.add(site);
    storeDeployment(site, 0, "[]");
    cluster.delete(Resource.PODS, new ObjectId(id.namespace(), name(site)));
    writeStatus();
  }

  private void start(String site, Instant created) {
    if (!templates.containsKey(site)) {
      render(site, created);
    }
    down.remove(site);
    cluster.store(
        Resource.PODS,
        object(name(site), templates.get(site), created).with("status", READY).tree());
    storeDeployment(site, 1, "[]");
    writeStatus();
  }

  private void startCache(String site) {
    ObjectNode template = templates.get(site).deepCopy();
    template.withObject("/metadata/labels").put("app.kubernetes.io/name", "dragonfly");
    cluster.store(
        Resource.PODS,
        object("dragonfly-" + site, template, cluster.now())
            .with(
                "spec.containers", "[{image: %s}]".formatted(spec().get("dragonfly.image").node()))
            .with("status", READY)
            .tree());
  }

  private void storeDeployment(String site, int ready, String conditions) {
    JsonNode template = templates.get(site);
    String status =
        "{observedGeneration: 1, replicas: %s, updatedReplicas: %1$s, availableReplicas: %1$s,"
            + " conditions: %2$s}";
    cluster.store(
        Resource.DEPLOYMENTS,
        object(name(site), template, rendered.get(site))
            .with("metadata.generation", "1")
            .without("spec")
            .with("spec.template", template)
            .with("status", status.formatted(ready, conditions))
            .tree());
  }

  private void writeStatus() {
    Sample reported =
        group
            .runningOn(active)
            .with("status.conditions", "[{type: Ready, status: 'True', reason: Healthy}]");
    if (generation != Generation.V1_6) {
      reported =
          reported.with("status.observedGeneration", group.tree().at("/metadata/generation"));
    }
    if (promoted.isPresent()) {
      String field = generation.either("status.lastFailover", "status.lastFailover.time");
      reported = reported.with(field, quoted(promoted.get()));
    }
    for (String site : down) {
      reported =
          reported.with(
              "status.sites." + sites().indexOf(site) + ".state",
              generation.either("unreachable", "Unreachable"));
    }
    for (String edit : statusEdits) {
      reported = Scenario.edit(reported, edit);
    }
    writeDns();
    cluster.store(Resource.GROUPS, reported.tree());
  }

  private void writeDns() {
    Optional<String> address = site(active).field(generation.address()).text();
    if (writesDns && address.isPresent()) {
      String record =
          "{spec: {endpoints: [{dnsName: %s, recordType: A, targets: [%s], recordTTL: %s}]}}"
              .formatted(
                  spec().get("dns.hostname").node(),
                  address.get(),
                  spec().get(generation.either("dns.ttl", "dns.ttlSeconds")).node());
      cluster.store(
          Resource.DNS_ENDPOINTS,
          object("bloodraven-" + id.name(), Sample.yaml(record), LONG_AGO).tree());
    }
  }

  private void secret(String name, Instant written) {
    JsonNode data = Sample.yaml("{data: {username: YQ==, password: Yg==}}");
    cluster.store(Resource.SECRETS, object(name, data, written).tree());
  }

  private String leaseName() {
    return "bloodraven-deploy-" + id.name() + "-failover-hold-shop";
  }

  private Sample object(String name, JsonNode content, Instant created) {
    return new Sample(generation, (ObjectNode) content)
        .with("metadata.namespace", id.namespace())
        .with("metadata.name", name)
        .with("metadata.creationTimestamp", quoted(created));
  }

  private Cursor spec() {
    return Cursor.at(group.tree()).field("spec");
  }

  private Cursor site(String name) {
    return spec().field("sites").named(name).orElseThrow();
  }

  private List<String> sites() {
    return spec().field("sites").items().stream()
        .map(site -> site.field("name").textOrEmpty())
        .toList();
  }

  private String name(String site) {
    return "mysql-" + id.name() + "-" + site;
  }

  private static String quoted(Instant time) {
    return "'" + time.truncatedTo(ChronoUnit.SECONDS) + "'";
  }
}
