package io.brprep.internal.cli.command;

import io.brprep.internal.assess.Preflight;
import io.brprep.internal.assess.proposal.Source;
import io.brprep.internal.assess.proposal.WhatIf;
import io.brprep.internal.assess.result.FailThreshold;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.progress.SavedPlans;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.cli.Connection;
import io.brprep.internal.cli.Flags;
import io.brprep.internal.cli.Invocation;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.output.OutputFormat;
import io.brprep.internal.pipeline.ClusterRun;
import io.brprep.internal.pipeline.FileRun;
import io.brprep.internal.pipeline.SavedPlanRun;
import io.brprep.internal.pipeline.SitePods;
import io.brprep.internal.source.cluster.StoredObjects;
import io.brprep.internal.source.files.Input;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Makes the report that a call asks for, from its files, its cluster or its saved plan. */
final class Runs implements AutoCloseable {
  private final Invocation call;
  private final Flags flags;
  private final NamedFiles files;
  private final Preflight preflight;
  private Optional<Connection> connection = Optional.empty();

  Runs(Invocation call) {
    this.call = call;
    this.flags = call.flags();
    this.files = new NamedFiles(call);
    this.preflight = new Preflight(RunOptions.of(call, files));
  }

  /**
   * The cluster that the report was made from, if one was read. It is open until this is closed.
   */
  Optional<Connection> connection() {
    return connection;
  }

  Report report() {
    Report report = read();
    requireSomethingToCompare(report);
    return report;
  }

  private Report read() {
    if (flags.watch.plan.isPresent()) {
      SavedPlans.Saved saved = files.read(flags.watch.plan.get(), SavedPlans::read);
      return withCluster(cluster -> new SavedPlanRun(preflight, cluster).of(saved));
    }
    if (!files.paths().isEmpty()) {
      return ofFiles().under(preflight.options());
    }
    if (flags.read.isFleet() || !call.targets().groups().isEmpty()) {
      return withCluster(this::ofLiveGroups).under(preflight.options());
    }
    throw new UnusableException(
        "name a file, a folder or a group, or pass --all or -A; see kubectl brprep --help");
  }

  /**
   * A class in a typed {@code --fail-on} could never be missed without a change. The report is
   * asked, not the flags, so that an input which holds both sides of a change counts too.
   */
  private void requireSomethingToCompare(Report report) {
    boolean compared =
        flags.change.from.isPresent()
            || report.groups().stream()
                .anyMatch(group -> group.change().isPresent() || group.created());
    if (compared || report.groups().isEmpty() || !call.typed().contains("--fail-on")) {
      return;
    }
    for (FailThreshold threshold : flags.policy.failOn) {
      if (threshold.needsChange()) {
        throw new UnusableException(
            "--fail-on %s has nothing to compare; pass --from or --live with a file, --target-image or --what-if"
                .formatted(threshold.word()));
      }
    }
  }

  private Report ofFiles() {
    Optional<String> namespace = flags.cluster.namespace;
    if (flags.change.live) {
      List<Input> proposed = files.proposed();
      return withCluster(
          cluster ->
              new FileRun(preflightIn(cluster), files.paths(), proposed, namespace)
                  .against(cluster));
    }
    if (flags.change.whatIf.orElse(null) instanceof WhatIf.Drain) {
      throw new UnusableException(
          "--what-if drain must see which pods are on the node; pass --live, or name a live group");
    }
    var run = new FileRun(preflight, files.paths(), files.proposed(), namespace);
    return flags
        .change
        .from
        .map(old -> run.from(old, files.stored(old), flags.change.prune))
        .orElseGet(run::alone);
  }

  private Report ofLiveGroups(StoredObjects cluster) {
    var run = new ClusterRun(preflightIn(cluster), cluster);
    Selection selection = flags.read.selector.map(Selection::byLabels).orElse(Selection.ALL);
    if (flags.read.allNamespaces) {
      return run.everywhere(selection);
    }
    String namespace = flags.cluster.namespace.orElse(cluster.namespace());
    return flags.read.isFleet()
        ? run.allIn(namespace, selection)
        : run.named(namespace, call.targets().groups());
  }

  /** Only the cluster can tell which sites a drain hits. */
  private Preflight preflightIn(StoredObjects cluster) {
    return flags.change.whatIf.orElse(null) instanceof WhatIf.Drain drain
        ? new Preflight(preflight.options().asking(SitePods.onNode(drain.node(), cluster)))
        : preflight;
  }

  /** An unusable cluster is a report too, so that a pipeline gets the format it asked for. */
  private Report withCluster(Function<StoredObjects, Report> run) {
    try {
      var opened = new Connection(flags.cluster, call.process());
      connection = Optional.of(opened);
      Report report = run.apply(opened.cluster()).withServerWarnings(opened.server().warnings());
      // Only a JSON report is kept for a later watch; one that begins now sees the hashes itself.
      boolean mayBeSaved = flags.output.format == OutputFormat.JSON && !flags.watch.follow;
      return mayBeSaved ? SitePods.withHashes(report, opened.cluster()) : report;
    } catch (UnusableException e) {
      return Report.failed(Source.CLUSTER.name(), e);
    } finally {
      connection.ifPresent(Connection::eraseProgress);
    }
  }

  @Override
  public void close() {
    connection.ifPresent(Connection::close);
  }
}
