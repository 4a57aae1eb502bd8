package io.brprep.internal.bloodraven.view;

import io.brprep.internal.bloodraven.group.BackupRun;
import io.brprep.internal.bloodraven.group.DnsEndpoint;
import io.brprep.internal.bloodraven.group.OperatorLease;
import io.brprep.internal.bloodraven.group.OperatorPod;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.Budget;
import io.brprep.internal.kubernetes.objects.Lease;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Secret;
import io.brprep.internal.kubernetes.objects.StorageClass;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A cluster, as far as it has been read. A question that it cannot answer yet gives an unknown fact
 * and is noted; the {@link Survey} then reads it, and has the work done again. Asking never waits.
 * One thread uses a view at a time.
 */
public final class ClusterView {
  /** Knows nothing, and reads nothing. */
  public static final ClusterView OFFLINE = new ClusterView(Optional.empty(), Map.of());

  private final Optional<Live> live;
  private final Map<ObjectId, Fact<Optional<Secret>>> broughtSecrets;

  private record Live(
      Answers answers,
      Questions unanswered,
      Topic<Topic.Whole, Peers> peers,
      ClusterOrigin origin) {}

  ClusterView(
      Answers answers,
      Questions unanswered,
      Topic<Topic.Whole, Peers> peers,
      ClusterOrigin origin) {
    this(Optional.of(new Live(answers, unanswered, peers, origin)), Map.of());
  }

  private ClusterView(Optional<Live> live, Map<ObjectId, Fact<Optional<Secret>>> broughtSecrets) {
    this.live = live;
    this.broughtSecrets = broughtSecrets;
  }

  /** The same view, with the Secrets that an input brings in place of the stored ones. */
  public ClusterView with(Map<ObjectId, Fact<Optional<Secret>>> secrets) {
    return new ClusterView(live, secrets);
  }

  /** The cluster that a printed command must reach; empty offline. */
  public Optional<ClusterOrigin> origin() {
    return live.map(Live::origin);
  }

  public boolean isOffline() {
    return live.isEmpty();
  }

  /** Puts any question. A package that alone needs a topic defines it for itself. */
  public <K, V> Fact<V> ask(Topic<K, V> topic, K key) {
    if (live.isEmpty()) {
      return Fact.unknown(Gap.offline(topic.what()));
    }
    Optional<Fact<V>> answer = live.get().answers().to(topic, key);
    if (answer.isPresent()) {
      return answer.get();
    }
    live.get().unanswered().add(topic, key);
    return Fact.unknown(Gap.unread(topic.what()));
  }

  public <V> Fact<V> ask(Topic<Topic.Whole, V> topic) {
    return ask(topic, Topic.Whole.CLUSTER);
  }

  /** A Secret as it would be stored. It is known to be empty if there is no such Secret. */
  public Fact<Optional<Secret>> secret(ObjectId id) {
    return broughtSecret(id).orElseGet(() -> storedSecret(id));
  }

  public Fact<Optional<Secret>> storedSecret(ObjectId id) {
    return ask(Topics.SECRETS, id);
  }

  /** Empty unless the input brings or deletes this Secret. */
  public Optional<Fact<Optional<Secret>>> broughtSecret(ObjectId id) {
    return Optional.ofNullable(broughtSecrets.get(id));
  }

  public boolean hasBroughtSecrets() {
    return !broughtSecrets.isEmpty();
  }

  public Fact<Boolean> hasClaim(ObjectId id) {
    return ask(Topics.CLAIMS, id).map(Optional::isPresent);
  }

  public Fact<Boolean> hasServiceAccount(ObjectId id) {
    return ask(Topics.SERVICE_ACCOUNTS, id).map(Optional::isPresent);
  }

  public Fact<List<Lease>> leases(String namespace) {
    return ask(Topics.LEASES, namespace);
  }

  public Fact<List<BackupRun>> backups(String namespace) {
    return ask(Topics.BACKUPS, namespace);
  }

  public Fact<List<BackupRun.Verification>> verifications(String namespace) {
    return ask(Topics.VERIFICATIONS, namespace);
  }

  public Fact<List<SitePod>> sitePods(ObjectId group) {
    return ask(Topics.SITE_PODS, group);
  }

  public Fact<List<SiteDeployment>> siteDeployments(ObjectId group) {
    return ask(OperatorTopics.SITE_DEPLOYMENTS, group);
  }

  /** Known to be empty if the operator has published no record for the group. */
  public Fact<Optional<DnsEndpoint>> dnsEndpoint(ObjectId group) {
    return ask(OperatorTopics.DNS_ENDPOINTS, DnsEndpoint.idFor(group))
        .map(found -> found.stream().findFirst());
  }

  public Fact<List<OperatorLease>> operatorLeases() {
    return ask(OperatorTopics.LEASES);
  }

  public Fact<List<OperatorPod>> operatorPods() {
    return ask(OperatorTopics.PODS);
  }

  /**
   * The API server's clock when it was first asked for; known to be empty if there is no server.
   */
  public Fact<Optional<Instant>> serverTime() {
    return ask(OperatorTopics.SERVER_TIME);
  }

  /** False offline, and for objects that a caller has supplied. */
  public boolean hasServer() {
    return serverTime().fold(Optional::isPresent, gap -> false);
  }

  /** Known to be empty if there is no such cert-manager Certificate, or it does not say. */
  public Fact<Optional<Instant>> renewalTime(ObjectId certificate) {
    return ask(OperatorTopics.RENEWAL_TIMES, certificate).map(found -> found.flatMap(time -> time));
  }

  public Fact<List<StorageClass>> storageClasses() {
    return ask(Topics.STORAGE_CLASSES);
  }

  public Fact<Map<String, List<Budget>>> budgetsByNamespace() {
    return ask(Topics.BUDGETS);
  }

  public Fact<Boolean> servesDnsEndpoints() {
    return ask(Topics.SERVES_DNS_ENDPOINTS);
  }

  /** The other groups, of which some may be known although not all are. */
  public Peers peers() {
    Fact<Peers> peers =
        live.map(known -> ask(known.peers())).orElse(Fact.unknown(Gap.offline(Neighbours.WHAT)));
    return peers.fold(known -> known, gap -> new Peers(Map.of(), List.of(gap)));
  }

  /** The nodes, their pods and their volumes. */
  public WorkloadView workloads() {
    return new WorkloadView(this);
  }

  /** The answers that a topic has so far. Nothing is noted. */
  <K, V> Map<K, Fact<V>> answered(Topic<K, V> topic) {
    return live.map(known -> known.answers().on(topic)).orElse(Map.of());
  }
}
