package io.brprep.internal.bloodraven.health;

import io.brprep.internal.bloodraven.group.DnsEndpoint;
import io.brprep.internal.bloodraven.group.OperatorLease;
import io.brprep.internal.bloodraven.group.OperatorPod;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.Lease;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Secret;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Answers health's questions from a run's view of the cluster.
 *
 * @param now stands in for the clock of a source that is no API server
 */
public record ViewSource(ClusterView view, Instant now) implements HealthSource {
  @Override
  public Fact<List<OperatorLease>> operatorLeases() {
    return view.operatorLeases();
  }

  @Override
  public Fact<Instant> serverTime() {
    return view.serverTime().map(time -> time.orElse(now));
  }

  @Override
  public Fact<List<SitePod>> sitePods(ObjectId group) {
    return view.sitePods(group);
  }

  @Override
  public Fact<Boolean> servesDnsEndpoints() {
    return view.servesDnsEndpoints();
  }

  @Override
  public Fact<Optional<DnsEndpoint>> dnsEndpoint(ObjectId group) {
    return view.dnsEndpoint(group);
  }

  @Override
  public Fact<List<Lease>> leases(String namespace) {
    return view.leases(namespace);
  }

  @Override
  public Fact<Optional<Secret>> storedSecret(ObjectId id) {
    return view.storedSecret(id);
  }

  @Override
  public Fact<List<OperatorPod>> operatorPods() {
    return view.operatorPods();
  }

  @Override
  public Fact<List<SiteDeployment>> siteDeployments(ObjectId group) {
    return view.siteDeployments(group);
  }

  @Override
  public Fact<Optional<Node>> node(String name) {
    return view.workloads().node(name);
  }

  @Override
  public Fact<List<Node>> nodesInZone(String zone) {
    return view.workloads().nodesIn(zone);
  }
}
