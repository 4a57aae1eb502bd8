package io.brprep.internal.bloodraven.health;

import static io.brprep.internal.bloodraven.health.Quoting.bracket;
import static io.brprep.internal.bloodraven.health.Quoting.saying;
import static io.brprep.internal.bloodraven.health.Runbook.step;

import io.brprep.internal.bloodraven.group.FaultWords;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteFault;
import io.brprep.internal.bloodraven.group.SiteNames;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.core.Shell;
import io.brprep.internal.core.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Whether each follower replicates from the primary, has nothing that it lacks, and may take over.
 */
final class FollowerHealth {
  private FollowerHealth() {}

  static void examine(Examination exam) {
    Status status = exam.status();
    for (SiteFault fault : status.followerFaults(exam.group())) {
      if (status.site(fault.site()).map(SiteStatus::recognised).orElse(true)) {
        exam.found().add(new Unsound(fault));
      }
    }
    for (SiteStatus site : exam.sites()) {
      examineSource(exam, site);
      examineHistory(exam, site);
    }
    if (!exam.found().has(Reason.Kind.SITE_DIVERGENT)) {
      status
          .degraded("DivergentTransactions")
          .ifPresent(condition -> exam.found().add(new DivergentSomewhere(condition.message())));
    }
    status
        .condition("DivergentPromotion")
        .filter(Status.Condition::isTrue)
        .ifPresent(condition -> exam.found().add(new DivergentPromotion(condition.message())));
  }

  /** The operator's own verdict on the source is stale after a poll that found no primary. */
  private static void examineSource(Examination exam, SiteStatus site) {
    Optional<String> active = exam.status().activeSite();
    if (active.isPresent()
        && site.unsound().isEmpty()
        && site.sourceHost()
            .filter(host -> !SiteNames.isHostOf(host, active.get(), exam.group()))
            .isPresent()) {
      exam.found()
          .add(
              Symptom.at(
                  site.name(),
                  Reason.Kind.FOLLOWER_UNSOUND,
                  "site %s replicates from %s, not from the active site"
                      .formatted(site.name(), site.sourceHost().get())));
    }
  }

  private static void examineHistory(Examination exam, SiteStatus site) {
    String name = site.name();
    if (site.divergence().isPresent()) {
      exam.found().add(new Divergent(site, site.divergence().get()));
    } else if (site.barred()
        .filter(bar -> bar.kind() == SiteFault.Kind.MUST_BE_RECLONED)
        .isPresent()) {
      exam.found()
          .add(
              Symptom.at(
                  name,
                  Reason.Kind.FOLLOWER_BARRED,
                  "site "
                      + name
                      + " has lost transactions of its own, and is not promoted until the operator"
                      + " has recloned it"));
    } else if (site.rejoining()) {
      exam.found()
          .add(
              Symptom.at(
                  name,
                  Reason.Kind.FOLLOWER_REJOINING,
                  "the operator is making the former primary " + name + " a follower"));
    }
  }

  private record Unsound(SiteFault fault) implements Reason {
    @Override
    public Kind kind() {
      return Kind.FOLLOWER_UNSOUND;
    }

    @Override
    public List<String> sites() {
      return List.of(fault.site());
    }

    @Override
    public String describe() {
      return "site " + FaultWords.of(fault);
    }

    @Override
    public List<String> next(Runbook runbook) {
      return fault.kind() == SiteFault.Kind.NOT_REPLICATING
              || fault.kind() == SiteFault.Kind.NOT_CONVERGED
          ? List.of(
              step(
                  "Record the error of "
                      + fault.site()
                      + " before you change anything, and never skip a transaction",
                  runbook.sql(fault.site(), "SHOW REPLICA STATUS")))
          : List.of();
    }
  }

  private record Divergent(SiteStatus site, SiteStatus.Divergence divergence) implements Reason {
    @Override
    public Kind kind() {
      return Kind.SITE_DIVERGENT;
    }

    @Override
    public List<String> sites() {
      return List.of(site.name());
    }

    @Override
    public String describe() {
      return "site %s has %s that the primary lacks%s%s; a reclone destroys them, and an emergency failover to it makes them the history"
          .formatted(
              site.name(),
              divergence
                  .count()
                  .map(count -> Words.count(count, "transaction"))
                  .orElse("transactions"),
              bracket(divergence.gtids().orElse("")),
              site.unsound().isEmpty() ? ", although it still replicates" : "");
    }

    @Override
    public List<String> next(Runbook runbook) {
      String name = site.name();
      List<String> steps = new ArrayList<>();
      steps.add(
          step(
              "Save the binary logs of " + name + ", which hold those transactions",
              runbook.saveBinaryLogs(name)));
      steps.add(extraction(runbook));
      steps.add("Have the data's owner decide which of them to apply to the primary");
      if (!site.writable()) {
        steps.add(
            runbook.recloneStep(
                "Only then reclone " + name + ", which destroys all of its data", name));
      }
      return steps;
    }

    private String extraction(Runbook runbook) {
      Group group = runbook.group();
      if (group.security().encryptedAtRest().isPresent() && group.security().encryptsBinlogs()) {
        return "Those files are encrypted, so also read the transactions from the running server,"
            + " by mysqlbinlog with --read-from-remote-server and --include-gtids";
      }
      if (divergence.gtids().isEmpty()) {
        return step(
            "Find their GTIDs, as what the primary's set lacks of this one, and extract them with"
                + " mysqlbinlog --include-gtids",
            runbook.sql(site.name(), "SELECT @@global.gtid_executed"));
      }
      String folder = Shell.word(group.objectName(site.name()));
      return step(
          "Extract them, and see that none is missing",
          "mysqlbinlog -v %s %s/mysql-bin.[0-9]* > %s/divergent.sql"
              .formatted(
                  Shell.word("--include-gtids=" + divergence.gtids().get().replace("\n", "")),
                  folder,
                  folder));
    }
  }

  /** The operator reports a divergence, and no site's own entry shows it. */
  private record DivergentSomewhere(String message) implements Reason {
    @Override
    public Kind kind() {
      return Kind.SITE_DIVERGENT;
    }

    @Override
    public String describe() {
      return "a site has transactions that the primary lacks" + saying(message);
    }

    @Override
    public List<String> next(Runbook runbook) {
      return List.of(
          step("Find the site and its GTID set", runbook.describeGroup()),
          "Save that set with mysqlbinlog --include-gtids before any reclone, which destroys the"
              + " site's data");
    }
  }

  private record DivergentPromotion(String message) implements Reason {
    @Override
    public Kind kind() {
      return Kind.DIVERGENT_PROMOTION;
    }

    @Override
    public String describe() {
      return "a site was promoted with transactions that the former primary lacked, and nobody has"
          + " reviewed that yet"
          + saying(message);
    }

    @Override
    public List<String> next(Runbook runbook) {
      return List.of(
          "Have the data's owner review those transactions, which are now part of every site's"
              + " history",
          step(
              "Then remove the condition DivergentPromotion, which the operator never does",
              runbook.kubectl("edit", runbook.self(), "--subresource=status")));
    }
  }
}
