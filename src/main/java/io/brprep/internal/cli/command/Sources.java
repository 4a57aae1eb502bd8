package io.brprep.internal.cli.command;

import com.google.common.base.Suppliers;
import io.brprep.internal.assess.gate.Gate;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The cluster of a call, or the recording that stands for it, and the time at which it is judged.
 */
final class Sources {
  private final Invocation call;
  private final Progress progress;
  private final Supplier<Instant> started;
  private final List<String> filesWithDigests = new ArrayList<>();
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
      return replay(flags.replay.get());
    }
    Optional<RecordingFile> file = flags.record.map(this::file);
    ClusterSource live = Connection.open(call.flags().cluster, call.process(), progress);
    recorder = file.map(each -> new RecordingSource(live, each, started::get));
    return recorder.isPresent() ? recorder.get() : live;
  }

  private ReplaySource replay(String name) {
    if (replay.isEmpty()) {
      replay = Optional.of(new ReplaySource(file(name)));
    }
    return replay.orElseThrow();
  }

  /** The text of an evidence file or a saved plan, with the digests that fit this source. */
  String fitted(String text) {
    filesWithDigests.add(text);
    Optional<String> name = call.flags().recording.replay;
    return name.isPresent() ? replay(name.get()).withStandInDigests(text) : text;
  }

  Instant now() {
    return call.flags().gate.now.or(() -> replay.map(ReplaySource::recordedAt)).orElseGet(started);
  }

  /**
   * A run that judged no group saves nothing, so that it cannot replace a good recording.
   *
   * @param again makes the same call of another source
   */
  void saveRecording(Report report, Function<ClusterSource, Report> again) {
    List<ObjectId> groups = report.groups().stream().map(GroupResult::id).distinct().toList();
    if (recorder.isEmpty() || groups.isEmpty()) {
      return;
    }
    RecordingSource recording = recorder.get();
    filesWithDigests.forEach(recording::addFileWithDigests);
    if (report.gate().isPresent() && !filesWithDigests.isEmpty()) {
      recording.addChangeDigest(
          report.gate().get().changeDigest(),
          masked -> again.apply(masked).gate().map(Gate::changeDigest));
    }
    recording.saveAround(groups, source -> Rehearsal.of(groups, source, now()));
  }

  private RecordingFile file(String name) {
    return RecordingFile.in(call.process().directory(), name);
  }
}
