package io.brprep.internal.bloodraven.health;

import static io.brprep.internal.bloodraven.health.Runbook.step;
import static java.util.stream.Collectors.joining;

import io.brprep.internal.bloodraven.group.DnsEndpoint;
import io.brprep.internal.bloodraven.group.FailoverHold;
import io.brprep.internal.bloodraven.group.FailoverRun;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Located;
import java.util.List;
import java.util.Optional;

/** Whether the DNSEndpoint names the active site. No condition of the group says so. */
final class DnsHealth {
  private DnsHealth() {}

  static void examine(Examination exam) {
    Group group = exam.group();
    Optional<Site> active = exam.status().activeSite().flatMap(group::site);
    if (active.isEmpty() || exam.status().primaryFault(group).isPresent() || isWithheld(exam)) {
      return;
    }
    Optional<String> hostname = group.dns().hostname().map(Located::value);
    Optional<String> address = active.get().address().map(Located::value);
    if (hostname.isEmpty() || address.isEmpty()) {
      exam.found()
          .cannotRuleOut(
              Reason.Kind.DNS_NOT_PUBLISHED,
              new Gap(
                  Gap.Cause.UNTELLING,
                  "site " + active.get().name(),
                  "the spec gives no name or no address to publish"));
      return;
    }
    var wanted = new Wanted(active.get().name(), hostname.get(), address.get());
    Fact<Optional<DnsEndpoint>> endpoint = exam.source().dnsEndpoint(group.id());
    if (exam.source().servesDnsEndpoints().equals(Fact.known(false))) {
      exam.found()
          .add(
              Symptom.of(
                  Reason.Kind.DNS_NOT_INSTALLED,
                  "the cluster has no DNSEndpoints, so DNS names no site"));
    } else {
      exam.found()
          .given(endpoint, Reason.Kind.DNS_NOT_PUBLISHED, stored -> compare(exam, wanted, stored));
    }
  }

  /** The operator leaves the record alone meanwhile, or is about to move it. */
  private static boolean isWithheld(Examination exam) {
    Status status = exam.status();
    return FailoverHold.on(exam.group()).isPresent()
        || exam.group().metadata().deleting()
        || status.operations().initialRestore().filter(run -> !run.succeeded()).isPresent()
        || exam.says("Ready", "InitFromBackupInProgress", "InitFromBackupFailed")
        || status.plannedFailover().filter(FailoverRun::isUnderWay).isPresent()
        || status.runningUpdate().equals(Optional.of("Failover"));
  }

  private static void compare(Examination exam, Wanted wanted, Optional<DnsEndpoint> stored) {
    if (stored
        .filter(endpoint -> endpoint.publishes(wanted.hostname(), wanted.address()))
        .isPresent()) {
      return;
    }
    Group group = exam.group();
    boolean seeding =
        exam.status().runningClone().isPresent()
            || group.restores().stream().anyMatch(restore -> !restore.inPlace());
    boolean neverMoved = exam.status().lastFailover().equals(Fact.known(Optional.empty()));
    if (stored.isEmpty() && seeding && neverMoved) {
      exam.found()
          .add(
              Symptom.of(
                  Reason.Kind.BEING_CREATED,
                  "the group is still being created, and has no DNS record yet"));
    } else if (stored.isPresent() && group.staleStatus().isPresent()) {
      exam.found().cannotRuleOut(Reason.Kind.DNS_NOT_PUBLISHED, group.staleStatus().get());
    } else {
      exam.found().add(new NotPublished(group, wanted, stored));
    }
  }

  private record Wanted(String site, String hostname, String address) {}

  private record NotPublished(Group group, Wanted wanted, Optional<DnsEndpoint> stored)
      implements Reason {
    @Override
    public Kind kind() {
      return Kind.DNS_NOT_PUBLISHED;
    }

    @Override
    public String describe() {
      return "%s does not lead to the active site %s (%s): DNSEndpoint %s %s"
          .formatted(wanted.hostname(), wanted.site(), wanted.address(), name(), state());
    }

    private String state() {
      if (stored.isEmpty()) {
        return "is absent";
      }
      List<String> targets = stored.get().targets(wanted.hostname());
      return targets.isEmpty()
          ? "has no record of that name"
          : "names " + targets.stream().map(this::withItsSite).collect(joining(", "));
    }

    private String withItsSite(String address) {
      return group.sites().stream()
          .filter(site -> site.address().map(Located::value).equals(Optional.of(address)))
          .findFirst()
          .map(site -> address + ", the address of " + site.name())
          .orElse(address);
    }

    private String name() {
      return DnsEndpoint.idFor(group.id()).name();
    }

    @Override
    public List<String> next(Runbook runbook) {
      return List.of(
          step(
              "Look again, since the operator writes it at every poll",
              runbook.kubectl("get", "dnsendpoint/" + name(), "-o", "yaml")),
          step(
              "If it stays wrong, see whether the operator may write DNSEndpoints here, and what it"
                  + " reports",
              runbook.describeGroup()),
          "Until it is right, point the clients that cannot write at " + wanted.address());
    }
  }
}
