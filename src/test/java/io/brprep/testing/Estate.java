package io.brprep.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.bloodraven.group.decode.SiteObjects;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Resources;
import io.brprep.internal.document.Documents;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.ClusterSource;
import io.brprep.internal.source.cluster.GivenObjects;
import io.brprep.internal.source.cluster.GivenSource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A healthy cluster in memory around {@link Sample#good}. Objects are named {@code Kind/name}. */
public final class Estate {
  /** The backup is eight hours old, and the certificate is good until 2027-12-25. */
  public static final Instant NOW = Instant.parse("2027-01-15T12:00:00Z");

  private static final String NAMESPACE = "ledger-db";
  public static final String GROUP_UID = "group-1";

  private static final Identity SERVER =
      Identity.authority("ledger")
          .selfSigned(
              Instant.parse("2026-12-25T15:22:49Z"),
              Instant.parse("2027-12-25T15:22:49Z"),
              Stream.of("iad", "pdx", "reader", "primary")
                  .map(name -> "mysql-ledger-" + name + ".ledger-db.svc.cluster.local")
                  .toArray(String[]::new));

  private final Generation generation;
  private final Map<String, Sample> objects = new TreeMap<>();
  private final Set<Resource> hidden = EnumSet.noneOf(Resource.class);

  private boolean hasPods;
  private UnaryOperator<ObjectReader> between = UnaryOperator.identity();

  Estate(Generation generation) {
    this.generation = generation;
    Documents.parse(Resources.text(Estate.class, "estate.yaml"))
        .forEach(each -> add((ObjectNode) each.root()));
    add(Definitions.crd(generation));
    secret("ledger-operator", "username", "password", "MYSQL_ROOT_PASSWORD");
    for (String role : List.of("app", "reports", "metrics", "dumps")) {
      secret("ledger-" + role, "username", "password");
    }
    secret("ledger-bucket", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY");
    secret("ledger-dump-key", "passphrase");
    secret("ledger-tls", "ca.crt", "tls.crt", "tls.key");
    edit(
        "MysqlBackup/last",
        backup ->
            generation == Generation.V1_6
                ? backup.with("status.storageType", "S3")
                : backup
                    .with("status.artifactStorage.type", "S3")
                    .with("status.failoverGroupUID", GROUP_UID));
  }

  /** Edits an object. One that is not there yet starts empty, in the group's namespace. */
  void edit(String name, UnaryOperator<Sample> edit) {
    Sample empty = new Sample(generation, JsonNodeFactory.instance.objectNode());
    put(name, edit.apply(objects.getOrDefault(name, empty.with("metadata.namespace", NAMESPACE))));
  }

  private void put(String name, Sample object) {
    int slash = name.indexOf('/');
    objects.put(
        name,
        object
            .with("kind", name.substring(0, slash))
            .with("metadata.name", name.substring(slash + 1)));
  }

  /**
   * Gives each site a Deployment and a Ready pod, named after it, and the group its DNSEndpoint.
   */
  void run(Sample group) {
    hasPods = true;
    OperatorsWork.dnsEndpoint(group).ifPresent(record -> add(record.tree()));
    for (JsonNode each : group.tree().at("/spec/sites")) {
      String site = each.get("name").asText();
      Sample template = OperatorsWork.template(group, site, "a1");
      put("Pod/" + site, pod(group, site, site + "-1"));
      edit(
          "Deployment/" + site,
          deployment ->
              deployment
                  .with("metadata.labels", template.tree().at("/metadata/labels"))
                  .with("metadata.generation", "1")
                  .with("spec.template", template.tree())
                  .with(
                      "status",
                      "{observedGeneration: 1, replicas: 1, updatedReplicas: 1, availableReplicas:"
                          + " 1}"));
    }
  }

  void copy(String from, String to) {
    put(to, objects.get(from));
  }

  void remove(String name) {
    if (objects.remove(name) == null) {
      throw new IllegalArgumentException("there is no " + name);
    }
  }

  /** Makes every read of a kind fail. */
  void hide(Resource resource) {
    hidden.add(resource);
    if (resource == Resource.DEFINITIONS) {
      hidden.add(Resource.DNS_ENDPOINTS); // a list of them would tell that they are served
    }
  }

  /** Puts something between the run and the objects. */
  void readThrough(UnaryOperator<ObjectReader> wrapper) {
    between = wrapper;
  }

  ClusterSource holding(List<Sample> groups) {
    Map<Resource, List<JsonNode>> lists = new EnumMap<>(Resource.class);
    EnumSet.allOf(Resource.class).forEach(resource -> lists.put(resource, new ArrayList<>()));
    for (Sample object : objects.values()) {
      lists
          .get(Resource.ofKind(object.tree().get("kind").asText()).orElseThrow())
          .add(object.tree());
    }
    for (Sample group : groups) {
      lists
          .get(Resource.GROUPS)
          .add(
              group
                  .with("metadata.uid", GROUP_UID)
                  .with("metadata.creationTimestamp", "'2027-01-01T00:00:00Z'")
                  .tree());
    }
    if (!hasPods) {
      groups.forEach(group -> addOperatorsWork(group, lists));
    }
    if (!objects.containsKey("CustomResourceDefinition/dnsendpoints.externaldns.k8s.io")) {
      lists.remove(Resource.DNS_ENDPOINTS);
    }
    var whole = new GivenObjects(Map.copyOf(lists));
    lists.keySet().removeAll(hidden);
    var store = new GroupsByName(whole, new GivenObjects(lists));
    return new GivenSource(new ClusterOrigin("test", "memory"), NAMESPACE, between.apply(store));
  }

  /**
   * The DNSEndpoint and the pods without which a group is not at rest. The pods run on none of the
   * estate's nodes, so they take no room there.
   */
  private void addOperatorsWork(Sample group, Map<Resource, List<JsonNode>> lists) {
    OperatorsWork.dnsEndpoint(group)
        .ifPresent(record -> lists.get(Resource.DNS_ENDPOINTS).add(record.tree()));
    List<JsonNode> pods = lists.get(Resource.PODS);
    Set<String> taken =
        pods.stream()
            .flatMap(pod -> SiteObjects.pod(pod).stream())
            .filter(pod -> pod.group().equals(ObjectId.of(group.tree())))
            .map(SitePod::site)
            .collect(toSet());
    for (JsonNode site : group.tree().at("/spec/sites")) {
      String name = site.path("name").asText();
      if (site.path("name").isTextual() && !taken.contains(name)) {
        pods.add(pod(group, name, "elsewhere").with("metadata.name", name + "-0").tree());
      }
    }
  }

  private static Sample pod(Sample group, String site, String node) {
    return OperatorsWork.template(group, site, "a1")
        .with("metadata.namespace", ObjectId.of(group.tree()).namespace())
        .with("metadata.creationTimestamp", "'2027-01-02T00:00:00Z'")
        .with("spec.nodeName", node)
        .with("status", "{phase: Running, conditions: [{type: Ready, status: 'True'}]}");
  }

  /** A run cannot start without its own group, so that is read by name whatever is hidden. */
  private record GroupsByName(ObjectReader whole, ObjectReader visible) implements ObjectReader {
    @Override
    public Fact<Optional<JsonNode>> get(Resource resource, ObjectId id) {
      return (resource == Resource.GROUPS ? whole : visible).get(resource, id);
    }

    @Override
    public <T> Fact<List<T>> list(
        Resource resource,
        String namespace,
        Selection selection,
        Function<JsonNode, Optional<T>> reduce) {
      return visible.list(resource, namespace, selection, reduce);
    }

    @Override
    public Optional<Instant> serverTime() {
      return Optional.of(NOW);
    }

    @Override
    public Fact<Boolean> serves(Resource resource) {
      return (resource == Resource.GROUPS ? whole : visible).serves(resource);
    }
  }

  private void add(ObjectNode object) {
    objects.put(
        object.get("kind").asText() + "/" + object.at("/metadata/name").asText(),
        new Sample(generation, object));
  }

  private void secret(String name, String... keys) {
    ObjectNode data = JsonNodeFactory.instance.objectNode();
    for (String key : keys) {
      String value =
          switch (key) {
            case "ca.crt", "tls.crt" -> SERVER.certificatePem();
            case "tls.key" -> SERVER.keyPem();
            default -> "unused";
          };
      data.put(key, Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
    }
    edit("Secret/" + name, secret -> secret.with("data", data));
  }
}
