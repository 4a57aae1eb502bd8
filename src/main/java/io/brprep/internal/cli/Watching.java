package io.brprep.internal.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.model.ObjectId;
import io.brprep.internal.preflight.GroupReport;
import io.brprep.internal.preflight.Report;
import io.brprep.internal.report.OutputFormat;
import io.brprep.internal.report.Renderer;
import io.brprep.internal.watch.Tracker;
import io.brprep.internal.watch.WatchPlan;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;

/** {@code --watch}: prints the report of a live call, and follows its plans until they end. */
public final class Watching {
  /** How long Ctrl-C waits for the state so far to be printed. */
  private static final Duration LAST_WORDS = Duration.ofSeconds(2);

  private final Flags flags;
  private final ProcessContext process;
  private final Renderer renderer;

  public Watching(Flags flags, ProcessContext process, Renderer renderer) {
    this.flags = flags;
    this.process = process;
    this.renderer = renderer;
  }

  /**
   * Returns the report with the outcome of each watch. People get the report first and the watch's
   * lines after it; programs get those on standard error, and one report at the end.
   *
   * @param beforeWatch called once people have seen the report
   * @throws UnusableException if a plan cannot be followed, or its objects may not be read
   */
  public Report follow(Report planned, Connection connection, Runnable beforeWatch)
      throws IOException {
    boolean forPeople =
        flags.output.format == OutputFormat.TEXT || flags.output.format == OutputFormat.WIDE;
    if (forPeople) {
      print(planned);
    }
    var watcher =
        new Watcher(
            planned.groups().stream().map(Watching::baseline).toList(),
            flags.watch.plan.isEmpty(),
            flags.watch.timeout,
            forPeople
                ? new WatchDisplay(process.out(), process.outIsTerminal())
                : new WatchDisplay(process.err(), process.errIsTerminal()));
    beforeWatch.run();
    var printed = new CountDownLatch(1);
    var onInterrupt =
        new Thread(
            () -> {
              watcher.interrupt();
              boolean unusedInTime = Uninterruptibles.awaitUninterruptibly(printed, LAST_WORDS);
            });
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    try {
      Map<ObjectId, Tracker> ended =
          watcher.follow(connection.server(), connection.cluster().store(), process.clock());
      Report report =
          planned.withEach(
              group ->
                  group.followed(group.baseline(), Optional.ofNullable(ended.get(group.id()))));
      if (!forPeople) {
        print(report);
      }
      return report;
    } finally {
      printed.countDown();
    }
  }

  private void print(Report report) throws IOException {
    renderer.render(report, process.out());
    process.out().flush();
  }

  private static WatchPlan baseline(GroupReport group) {
    return group
        .baseline()
        .orElseThrow(
            () ->
                new UnusableException(
                    "--watch cannot tell when this change of %s has finished: it follows edits whose restarts are known and change the pods' hash once, Secrets, and a planned failover by itself"
                        .formatted(group.id())));
  }
}
