package io.brprep.internal.assess.check;

import com.google.common.collect.Lists;
import io.brprep.internal.bloodraven.view.Peers;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** What a group shares with the rest of the cluster: DNS, addresses and archives. */
public final class SharingChecks {
  private SharingChecks() {}

  static void missingDnsDefinition(Subject subject, Findings findings) {
    findings.given(
        subject.cluster().servesDnsEndpoints(),
        served -> {
          if (!served) {
            findings.add(
                FieldPath.of("spec", "dns"),
                "the cluster does not serve DNSEndpoint (dnsendpoints.externaldns.k8s.io/v1alpha1),"
                    + " so DNS will not follow a failover");
          }
        });
  }

  static BiConsumer<Subject, Findings> shared(Peers.Kind kind) {
    return (subject, findings) -> {
      Peers peers = subject.cluster().peers();
      for (Peers.Claim claim : Peers.claimsOf(subject.group())) {
        if (claim.kind() == kind) {
          peers.gaps().forEach(findings::cannotTell);
          shared(subject.group().id(), claim, peers)
              .ifPresent(finding -> findings.add(finding.field(), finding.message()));
        }
      }
    };
  }

  /** The finding, if other groups have this claim too. They may be a cluster's or an input's. */
  public static Optional<Finding> shared(ObjectId group, Peers.Claim claim, Peers peers) {
    List<String> others = Lists.transform(peers.sharing(claim, group), ObjectId::toString);
    if (others.isEmpty()) {
      return Optional.empty();
    }
    Rule rule =
        switch (claim.kind()) {
          case HOSTNAME -> Rule.HOSTNAME_SHARED;
          case ADDRESS -> Rule.ADDRESS_SHARED;
          case ARCHIVE -> Rule.ARCHIVE_SHARED;
        };
    String what = "the " + Words.id(claim.kind()) + " " + claim.value();
    return Optional.of(rule.at(claim.path(), what + " is also used by " + Words.few(others)));
  }
}
