package io.brprep.internal.pipeline;

import com.google.common.collect.Lists;
import io.brprep.internal.assess.Assessment;
import io.brprep.internal.assess.proposal.Options;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Proposer;
import io.brprep.internal.assess.proposal.Source;
import io.brprep.internal.assess.proposal.WhatIf;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.GroupSet;
import io.brprep.internal.assess.result.Judged;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.assess.waves.Campaign;
import io.brprep.internal.assess.waves.Candidate;
import io.brprep.internal.assess.waves.OperatorQueue;
import io.brprep.internal.assess.waves.WavePlanner;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.bloodraven.view.Reads;
import io.brprep.internal.bloodraven.view.Survey;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.pipeline.load.LiveLoader;
import io.brprep.internal.pipeline.load.LoadLog;
import io.brprep.internal.pipeline.load.OfflineLoader;
import io.brprep.internal.source.cluster.ClusterSource;
import io.brprep.internal.source.cluster.PendingObjects;
import io.brprep.internal.source.cluster.StoredObjects;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The one way through a run, whatever it reads:
 *
 * <ol>
 *   <li>A loader reads the groups, and pairs each with what is stored.
 *   <li>The {@link Proposer} works out what would be stored, and what admission says of that.
 *   <li>Each proposal gets its {@link Assessment}. With a cluster, a {@link Survey} reads what the
 *       assessments ask for, round by round.
 *   <li>The {@link GroupSet} holds the groups against each other, and decides the gate. Under
 *       --waves the {@link WavePlanner} does that, and orders them.
 * </ol>
 *
 * It owns the source, which it opens when it first needs it and keeps open until it is closed, so
 * that a watch can go on with it.
 */
public final class Pipeline implements AutoCloseable {
  private final Options options;
  private final Supplier<ClusterSource> connect;
  private final InstantSource clock;
  private final Consumer<String> progress;
  private Optional<ClusterSource> source = Optional.empty();

  /**
   * Opens nothing yet.
   *
   * @param progress told what a long read has come to, from any thread
   */
  public Pipeline(
      Options options,
      Supplier<ClusterSource> connect,
      InstantSource clock,
      Consumer<String> progress) {
    this.options = options;
    this.connect = connect;
    this.clock = clock;
    this.progress = progress;
  }

  /** A pipeline over a source that is already open, with a fixed clock. */
  public static Pipeline of(Options options, ClusterSource source, Instant now) {
    return new Pipeline(options, () -> source, () -> now, step -> {});
  }

  /**
   * Judges groups with no cluster. Each is assessed as soon as it is loaded, and only its result is
   * kept.
   *
   * @throws UnusableException if the run as a whole makes no sense
   */
  public Report runOffline(OfflineLoader loader) {
    if (options.whatIf().filter(WhatIf::needsCluster).isPresent()) {
      throw new UnusableException(
          "--what-if drain must see which pods are on the node; pass --live, or name a live group");
    }
    var log = new LoadLog();
    Instant now = clock.instant();
    List<Judged> judged =
        loader.load(
            new Proposer(options), log, proposal -> judge(proposal, ClusterView.OFFLINE, now));
    return report(judged, log, Optional.empty());
  }

  /** An unusable cluster gives a report too, so that a script gets the format that it asked for. */
  public Report runLive(LiveLoader loader) {
    return runLive(loader, UnaryOperator.identity(), this::judgeEach);
  }

  /** The same, with the groups ordered in waves of at most this many. */
  public Report runInWaves(LiveLoader loader, int waveSize) {
    return runLive(
        loader,
        WhatIf::inWaves,
        (proposals, survey, log) -> orderInWaves(proposals, survey, log, waveSize));
  }

  /** What a run does with its proposals, once the cluster can be asked. */
  private interface Judge {
    Report report(List<Proposal> proposals, Survey survey, LoadLog log);
  }

  private Report runLive(LiveLoader loader, UnaryOperator<WhatIf> asked, Judge judge) {
    try {
      var cluster = new StoredObjects(source(), progress);
      var log = new LoadLog();
      LiveLoader.Loaded loaded =
          loader.load(
              new Proposer(
                  options
                      .whatIf()
                      .map(whatIf -> options.asking(asked.apply(located(whatIf, cluster))))
                      .orElse(options)),
              cluster,
              log);
      Reads reads = cluster.reads(new PendingObjects(cluster.reader(), loaded.pending()));
      var survey =
          new Survey(
              reads, Lists.transform(loaded.proposals(), Proposal::group), loaded.isEveryGroup());
      return loader.complete(judge.report(loaded.proposals(), survey, log), cluster);
    } catch (UnusableException e) {
      return Report.failed(Source.CLUSTER.name(), e);
    }
  }

  /**
   * The cluster, which is opened by the first call.
   *
   * @throws UnusableException if there is no way to reach one
   */
  public ClusterSource source() {
    if (source.isEmpty()) {
      source = Optional.of(connect.get());
    }
    return source.orElseThrow();
  }

  /** Two operations depend on the cluster before any group is read. */
  private static WhatIf located(WhatIf whatIf, StoredObjects cluster) {
    if (whatIf instanceof WhatIf.Drain drain && drain.needsCluster()) {
      return DrainedNodes.locate(drain, cluster);
    }
    if (whatIf instanceof WhatIf.UpgradeOperator upgrade) {
      return new WhatIf.UpgradeOperator(upgrade.target(), RunningRelease.in(cluster));
    }
    return whatIf;
  }

  private Report judgeEach(List<Proposal> proposals, Survey survey, LoadLog log) {
    if (options.gate().isPresent() && proposals.isEmpty() && log.errors().isEmpty()) {
      throw new UnusableException("a gate is for a change, and this touches no group");
    }
    Instant now = clock.instant();
    List<Judged> judged =
        options.whatIf().orElse(null) instanceof WhatIf.UpgradeOperator
            ? OperatorQueue.order(
                survey.settle(
                    proposals,
                    (proposal, view) ->
                        OperatorQueue.Entry.of(
                            Assessment.of(proposal, view, options, now), options.gate())))
            : survey.settle(proposals, (proposal, view) -> judge(proposal, view, now));
    return report(judged, log, Optional.of(source().origin()));
  }

  private Report orderInWaves(List<Proposal> proposals, Survey survey, LoadLog log, int waveSize) {
    var campaign = Campaign.of(proposals, options, waveSize, clock.instant());
    List<Candidate> candidates =
        survey.settle(
            proposals,
            (proposal, view) ->
                Candidate.of(Assessment.of(proposal, view, options, campaign.now()), campaign));
    progress.accept("ordering the waves");
    WavePlanner.Ordered ordered =
        survey.settle(List.of(candidates), new WavePlanner(campaign, log.unseen())::order).get(0);
    return assemble(ordered.groups(), log, Optional.of(source().origin())).inWaves(ordered.fleet());
  }

  private Judged judge(Proposal proposal, ClusterView cluster, Instant now) {
    return Judged.of(Assessment.of(proposal, cluster, options, now), options.gate());
  }

  private Report report(List<Judged> judged, LoadLog log, Optional<ClusterOrigin> cluster) {
    List<GroupResult> groups =
        new GroupSet(judged, cluster.isEmpty()).conclude(options.gate(), log.unseen());
    return assemble(groups, log, cluster);
  }

  private Report assemble(List<GroupResult> groups, LoadLog log, Optional<ClusterOrigin> cluster) {
    return new Report(
        cluster,
        groups,
        log.unchecked(options.ignored()),
        log.outOfScope(),
        log.errors(),
        log.leftovers(),
        options.newOnly());
  }

  @Override
  public void close() {
    source.ifPresent(ClusterSource::close);
  }
}
