package io.brprep.internal.bloodraven.health;

import io.brprep.internal.bloodraven.group.DnsEndpoint;
import io.brprep.internal.bloodraven.group.OperatorLease;
import io.brprep.internal.bloodraven.group.OperatorPod;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.Lease;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Secret;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What health reads beside the group. It asks for the last five only where something is amiss. */
public interface HealthSource {
  /** The operator's Lease in each namespace that has one. */
  Fact<List<OperatorLease>> operatorLeases();

  /** The API server's clock. */
  Fact<Instant> serverTime();

  Fact<List<SitePod>> sitePods(ObjectId group);

  Fact<Boolean> servesDnsEndpoints();

  Fact<Optional<DnsEndpoint>> dnsEndpoint(ObjectId group);

  Fact<List<Lease>> leases(String namespace);

  /** A Secret as it is stored now, whatever an input brings. */
  Fact<Optional<Secret>> storedSecret(ObjectId id);

  Fact<List<OperatorPod>> operatorPods();

  Fact<List<SiteDeployment>> siteDeployments(ObjectId group);

  Fact<Optional<Node>> node(String name);

  Fact<List<Node>> nodesInZone(String zone);

  /** Knows nothing. A source that reads only some things extends it. */
  class Unread implements HealthSource {
    @Override
    public Fact<List<OperatorLease>> operatorLeases() {
      return unread("leases");
    }

    @Override
    public Fact<Instant> serverTime() {
      return unread("the API server's clock");
    }

    @Override
    public Fact<List<SitePod>> sitePods(ObjectId group) {
      return unread("pods");
    }

    @Override
    public Fact<Boolean> servesDnsEndpoints() {
      return unread("dnsendpoints");
    }

    @Override
    public Fact<Optional<DnsEndpoint>> dnsEndpoint(ObjectId group) {
      return unread("dnsendpoints");
    }

    @Override
    public Fact<List<Lease>> leases(String namespace) {
      return unread("leases");
    }

    @Override
    public Fact<Optional<Secret>> storedSecret(ObjectId id) {
      return unread("secrets");
    }

    @Override
    public Fact<List<OperatorPod>> operatorPods() {
      return unread("pods");
    }

    @Override
    public Fact<List<SiteDeployment>> siteDeployments(ObjectId group) {
      return unread("deployments");
    }

    @Override
    public Fact<Optional<Node>> node(String name) {
      return unread("nodes");
    }

    @Override
    public Fact<List<Node>> nodesInZone(String zone) {
      return unread("nodes");
    }

    private static <T> Fact<T> unread(String what) {
      return Fact.unknown(Gap.offline(what));
    }
  }
}
