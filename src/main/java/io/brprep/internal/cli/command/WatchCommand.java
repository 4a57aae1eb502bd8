package io.brprep.internal.cli.command;

import com.google.common.util.concurrent.Uninterruptibles;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.assess.result.Report.Outcome;
import io.brprep.internal.bloodraven.progress.Ending;
import io.brprep.internal.bloodraven.progress.PlanTimeline;
import io.brprep.internal.bloodraven.progress.WatchPlan;
import io.brprep.internal.cli.flags.RecordingFlags;
import io.brprep.internal.cli.flags.WatchFlags;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.output.OutputFormat;
import io.brprep.internal.output.WatchDisplay;
import io.brprep.internal.pipeline.watch.WatchLoop;
import io.brprep.internal.source.cluster.ClusterSource;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;

/**
 * {@code --watch}: reports on a live call or a saved plan, and follows the change to its end.
 * People get the report first and the watch's lines after it. Programs get those lines on standard
 * error, and one report at the end.
 */
public record WatchCommand(Invocation call) implements Command {
  /** What a shell reports for a program that Ctrl-C has ended. */
  private static final int INTERRUPTED = 130;

  /** How long Ctrl-C waits for the state so far to be printed. */
  private static final Duration LAST_WORDS = Duration.ofSeconds(2);

  @Override
  public int run() throws IOException {
    try (var runs = new Runs(call)) {
      var printer = new ReportPrinter(call);
      Report planned = runs.report();
      Outcome outcome = printer.outcome(planned);
      if (outcome == Outcome.UNUSABLE || outcome == Outcome.REFUSED) {
        return printer.print(planned).exitCode();
      }
      if (planned.due().isEmpty()) {
        printer.print(planned);
        boolean isHeld = planned.fleet().filter(fleet -> !fleet.held().isEmpty()).isPresent();
        return (isHeld ? Outcome.NOT_MET : outcome).exitCode();
      }
      if (isForPeople()) {
        print(planned, printer);
      }
      Report followed = follow(planned, runs.source(), printer);
      if (followed.due().stream()
          .anyMatch(group -> group.watch().orElseThrow().outcome() == Ending.Outcome.INTERRUPTED)) {
        return INTERRUPTED;
      }
      askForRecording(followed, printer);
      printer.sayNoGo(followed);
      return printer.outcome(followed).exitCode();
    }
  }

  /** A deviation may be a fault in brprep's model of the operator, which only users can show us. */
  private void askForRecording(Report followed, ReportPrinter printer) {
    RecordingFlags flags = call.flags().recording;
    boolean deviated =
        followed.due().stream()
            .anyMatch(group -> group.watch().orElseThrow().outcome() == Ending.Outcome.DEVIATED);
    if (deviated && flags.replay.isEmpty()) {
      printer.say(
          "note: if the plan was wrong, a recording would help brprep's authors: "
              + flags
                  .record
                  .map(file -> "please read " + file + " and attach it to an issue")
                  .orElse("add --record FILE to the next watch"));
    }
  }

  private Report follow(Report planned, ClusterSource source, ReportPrinter printer)
      throws IOException {
    WatchFlags flags = call.flags().watch;
    List<WatchPlan> plans = planned.due().stream().map(WatchCommand::baseline).toList();
    var loop = new WatchLoop(plans, flags.timeout, display());
    printer.sayNoGo(planned);

    CountDownLatch printed = interruptOnShutdown(loop);
    try {
      Map<ObjectId, PlanTimeline> ended = loop.follow(source, source.objects());
      Report followed =
          planned.withEach(
              group ->
                  group.followed(group.baseline(), Optional.ofNullable(ended.get(group.id()))));
      if (!isForPeople()) {
        print(followed, printer);
      }
      return followed;
    } finally {
      printed.countDown();
    }
  }

  /** Ctrl-C ends the loop, and holds the process until the latch says that all is printed. */
  private static CountDownLatch interruptOnShutdown(WatchLoop loop) {
    var printed = new CountDownLatch(1);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  loop.interrupt();
                  boolean unusedInTime = Uninterruptibles.awaitUninterruptibly(printed, LAST_WORDS);
                }));
    return printed;
  }

  private boolean isForPeople() {
    OutputFormat format = call.flags().output.format;
    return format == OutputFormat.TEXT || format == OutputFormat.WIDE;
  }

  private WatchDisplay display() {
    ProcessContext process = call.process();
    return isForPeople()
        ? new WatchDisplay(process.out(), process.outIsTerminal())
        : new WatchDisplay(process.err(), process.errIsTerminal());
  }

  private void print(Report report, ReportPrinter printer) throws IOException {
    printer.renderer().render(report, call.process().out());
    call.process().out().flush();
  }

  private static WatchPlan baseline(GroupResult group) {
    return group
        .baseline()
        .orElseThrow(
            () ->
                new UnusableException(
                    "--watch cannot tell when this change of %s has finished: it follows no drain, no deletion, no request that the operator would refuse, and no planned failover that comes with a restart"
                        .formatted(group.id())));
  }
}
