package io.brprep.internal.source.recording;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.ClusterSource;
import io.brprep.internal.source.cluster.EventStream;
import io.brprep.internal.source.cluster.GivenObjects;
import io.brprep.internal.source.cluster.Read;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** {@code --replay}: a recording in the place of its cluster. It opens no kubeconfig or socket. */
public final class ReplaySource implements ClusterSource {
  private final Recording recording;
  private final GivenObjects beforeWatch;
  private final ObjectReader reader = new Reader();
  private Optional<ReplayStream> stream = Optional.empty();

  /**
   * Reads the whole file.
   *
   * @throws UnusableException if it is no recording, or is cut short
   */
  public ReplaySource(RecordingFile file) {
    this(file.read());
  }

  ReplaySource(Recording recording) {
    this.recording = recording;
    this.beforeWatch = new GivenObjects(recording.answers(), Recording::uncovered);
  }

  /** An evidence file or a saved plan, with digests that fit the masked specs. */
  public String withStandInDigests(String text) {
    return StandInDigests.replacedIn(text, recording.standInDigests());
  }

  public Instant recordedAt() {
    return recording.origin().recordedAt().orElseThrow();
  }

  @Override
  public EventStream watch() {
    if (recording.watch().isEmpty()) {
      throw new UnusableException("the recording holds no watch; record a call with --watch");
    }
    stream = Optional.of(new ReplayStream(recording.watch().get()));
    return stream.get();
  }

  @Override
  public ObjectReader objects() {
    return reader;
  }

  @Override
  public ClusterOrigin origin() {
    return recording.origin();
  }

  @Override
  public String namespace() {
    return recording.namespace();
  }

  @Override
  public Executor executor() {
    return Runnable::run;
  }

  @Override
  public void close() {}

  private final class Reader implements ObjectReader {
    @Override
    public Fact<Optional<JsonNode>> get(Resource resource, ObjectId id) {
      return current().get(resource, id);
    }

    @Override
    public <T> Fact<List<T>> list(
        Resource resource,
        String namespace,
        Selection selection,
        Function<JsonNode, Optional<T>> reduce) {
      return current().list(resource, namespace, selection, reduce);
    }

    @Override
    public Fact<Boolean> serves(Resource resource) {
      Gap uncovered = Recording.uncovered(Read.all(resource, NO_NAMESPACE));
      return recording.served().getOrDefault(resource, Fact.unknown(uncovered));
    }

    @Override
    public Optional<String> versionOfGroups() {
      return recording.versionOfGroups();
    }

    @Override
    public Optional<Instant> serverTime() {
      Duration passed =
          stream.map(each -> Duration.between(recordedAt(), each.now())).orElse(Duration.ZERO);
      return recording.serverTime().map(time -> time.plus(passed));
    }

    @Override
    public Fact<Integer> minorVersion() {
      return recording.minorVersion().map(Fact::known).orElseGet(ObjectReader.super::minorVersion);
    }

    private GivenObjects current() {
      return stream.isPresent() ? stream.get().answersNow() : beforeWatch;
    }
  }
}
