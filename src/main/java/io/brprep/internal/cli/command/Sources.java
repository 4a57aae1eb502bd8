package io.brprep.internal.cli.command;

import com.google.common.base.Suppliers;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.cli.flags.RecordingFlags;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.pipeline.Rehearsal;
import io.brprep.internal.source.cluster.ClusterSource;
import io.brprep.internal.source.recording.RecordingFile;
import io.brprep.internal.source.recording.RecordingSource;
import io.brprep.internal.source.recording.ReplaySource;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The cluster of a call, or the recording that stands for it, and the time at which it is judged.
 */
final class Sources {
  private final Invocation call;
  private final Progress progress;
  private final Supplier<Instant> started;
  private Optional<RecordingSource> recorder = Optional.empty();
  private Optional<ReplaySource> replay = Optional.empty();

  Sources(Invocation call, Progress progress) {
    this.call = call;
    this.progress = progress;
    this.started = Suppliers.memoize(call.process().clock()::instant);
  }

  ClusterSource open() {
    RecordingFlags flags = call.flags().recording;
    if (flags.replay.isPresent()) {
      replay = Optional.of(new ReplaySource(file(flags.replay.get())));
      return replay.get();
    }
    Optional<RecordingFile> file = flags.record.map(this::file);
    ClusterSource live = Connection.open(call.flags().cluster, call.process(), progress);
    recorder = file.map(each -> new RecordingSource(live, each, started::get));
    return recorder.isPresent() ? recorder.get() : live;
  }

  Instant now() {
    return call.flags().gate.now.or(() -> replay.map(ReplaySource::recordedAt)).orElseGet(started);
  }

  /** A run that judged no group saves nothing, so that it cannot replace a good recording. */
  void saveRecording(Report report) {
    List<ObjectId> groups = report.groups().stream().map(GroupResult::id).distinct().toList();
    if (recorder.isPresent() && !groups.isEmpty()) {
      recorder.get().saveAround(groups, source -> Rehearsal.of(groups, source, now()));
    }
  }

  private RecordingFile file(String name) {
    return RecordingFile.in(call.process().directory(), name);
  }
}
