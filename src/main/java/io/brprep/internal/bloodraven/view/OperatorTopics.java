package io.brprep.internal.bloodraven.view;

import io.brprep.internal.bloodraven.group.DnsEndpoint;
import io.brprep.internal.bloodraven.group.OperatorLease;
import io.brprep.internal.bloodraven.group.OperatorPod;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.decode.OperatorObjects;
import io.brprep.internal.bloodraven.group.decode.SiteObjects;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** How the operator's own objects are read, and those that show what it has done for a group. */
final class OperatorTopics {
  static final Topic<Topic.Whole, List<OperatorLease>> LEASES =
      Topic.all(
          Resource.LEASES,
          Selection.byFields("metadata.name=" + OperatorLease.NAME),
          OperatorObjects::lease);

  static final Topic<Topic.Whole, List<OperatorPod>> PODS =
      Topic.all(
          Resource.PODS,
          Selection.byLabels(OperatorPod.SELECTOR).without(Pruning.GROUP),
          OperatorObjects::pod);

  static final Topic<Topic.Whole, Optional<Instant>> SERVER_TIME =
      Topic.once("the API server's clock", reads -> Fact.known(reads.objects().serverTime()));

  static final Topic<ObjectId, List<SiteDeployment>> SITE_DEPLOYMENTS =
      Topic.byGroup(
          Resource.DEPLOYMENTS, Pruning.GROUP, SiteObjects::deployment, SiteDeployment::group);

  /** They have no labels, so a run of several groups lists them all. */
  static final Topic<ObjectId, List<DnsEndpoint>> DNS_ENDPOINTS =
      Topic.batched(
          Resource.DNS_ENDPOINTS.plural(),
          new SharedList<ObjectId, DnsEndpoint>(
              Resource.DNS_ENDPOINTS,
              ObjectId::namespace,
              OperatorTopics::named,
              object -> Optional.of(OperatorObjects.dnsEndpoint(object)),
              DnsEndpoint::id));

  static final Topic<ObjectId, Optional<Optional<Instant>>> RENEWAL_TIMES =
      Topic.byName(Resource.CERTIFICATES, OperatorObjects::renewalTime);

  private OperatorTopics() {}

  private static Selection named(Collection<ObjectId> ids) {
    Selection selection =
        ids.size() == 1
            ? Selection.byFields("metadata.name=" + ids.iterator().next().name())
            : Selection.ALL;
    return selection.without(Pruning.GROUP);
  }
}
