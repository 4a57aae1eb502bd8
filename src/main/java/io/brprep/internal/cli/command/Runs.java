package io.brprep.internal.cli.command;

import io.brprep.internal.assess.proposal.Options;
import io.brprep.internal.assess.result.FailThreshold;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.progress.SavedPlans;
import io.brprep.internal.cli.flags.Flags;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.pipeline.Pipeline;
import io.brprep.internal.pipeline.load.FilesAgainstCluster;
import io.brprep.internal.pipeline.load.FilesAgainstFiles;
import io.brprep.internal.pipeline.load.FilesAlone;
import io.brprep.internal.pipeline.load.ListedGroups;
import io.brprep.internal.pipeline.load.LiveLoader;
import io.brprep.internal.pipeline.load.NamedGroups;
import io.brprep.internal.pipeline.load.PlannedGroups;
import io.brprep.internal.pipeline.load.ProposedFiles;
import io.brprep.internal.source.cluster.ClusterSource;
import java.util.Optional;
import java.util.function.Function;

/** Makes the report that a call asks for, from its files, its cluster or its saved plan. */
final class Runs implements AutoCloseable {
  private final Invocation call;
  private final Flags flags;
  private final NamedFiles files;
  private final Progress progress;
  private final Sources sources;
  private final Options options;
  private final Pipeline pipeline;

  Runs(Invocation call) {
    this.call = call;
    this.flags = call.flags();
    this.files = new NamedFiles(call);
    this.progress = new Progress(call.process());
    this.sources = new Sources(call, progress);
    this.options = RunOptions.of(call, files, sources);
    this.pipeline = new Pipeline(options, sources::open, sources::now, progress);
  }

  /** The cluster that the report was made from. It is open until this is closed. */
  ClusterSource source() {
    return pipeline.source();
  }

  Report report() {
    try {
      Function<Pipeline, Report> run = run();
      Report report = run.apply(pipeline);
      requireSomethingToCompare(report);
      sources.saveRecording(report, other -> run.apply(Pipeline.of(options, other, sources.now())));
      return report;
    } finally {
      progress.erase();
    }
  }

  /** What the call asks of a pipeline. */
  private Function<Pipeline, Report> run() {
    Optional<String> namespace = flags.cluster.namespace;
    if (flags.watch.plan.isPresent()) {
      return live(
          new PlannedGroups(
              files.read(flags.watch.plan.get(), text -> SavedPlans.read(sources.fitted(text)))));
    }
    if (!files.paths().isEmpty()) {
      return ofFiles(new ProposedFiles(files.paths(), files.proposed(), namespace));
    }
    if (flags.read.isFleet()) {
      return live(
          new ListedGroups(namespace, flags.read.allNamespaces, flags.read.selector.orElse("")));
    }
    if (!call.targets().groups().isEmpty()) {
      return live(new NamedGroups(namespace, call.targets().groups()));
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

  private Function<Pipeline, Report> live(LiveLoader loader) {
    if (!flags.change.waves) {
      return each -> each.runLive(loader);
    }
    if (files.paths().isEmpty()
        && flags.change.targetImage.isEmpty()
        && flags.change.whatIf().isEmpty()) {
      throw new UnusableException(
          "--waves orders a change; pass --target-image, --what-if, or files with --live");
    }
    return each -> each.runInWaves(loader, flags.change.waveSize);
  }

  private Function<Pipeline, Report> ofFiles(ProposedFiles proposed) {
    if (flags.change.live) {
      return live(new FilesAgainstCluster(proposed));
    }
    if (flags.change.from.isEmpty()) {
      return each -> each.runOffline(new FilesAlone(proposed));
    }
    String old = flags.change.from.get();
    return each ->
        each.runOffline(
            new FilesAgainstFiles(proposed, old, files.stored(old), flags.change.prune));
  }

  @Override
  public void close() {
    pipeline.close();
  }
}
