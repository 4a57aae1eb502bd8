package io.brprep.internal.source.recording;

import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.ClusterSource;
import io.brprep.internal.source.cluster.EventStream;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** {@code --record}: a cluster whose answers and events are also kept, and saved in a file. */
public final class RecordingSource implements ClusterSource {
  private final ClusterSource live;
  private final RecordingFile file;
  private final InstantSource judgedAt;
  private final RecordingReader reader;

  /**
   * Saves nothing yet.
   *
   * @param judgedAt the time by which the run judges; it must stand still
   */
  public RecordingSource(ClusterSource live, RecordingFile file, InstantSource judgedAt) {
    this(
        live,
        file,
        judgedAt,
        new RecordingReader(live.objects(), new Tape(), new Redactor(), false));
  }

  private RecordingSource(
      ClusterSource live, RecordingFile file, InstantSource judgedAt, RecordingReader reader) {
    this.live = live;
    this.file = file;
    this.judgedAt = judgedAt;
    this.reader = reader;
  }

  /**
   * Reads what other questions about these groups could need, and saves the recording.
   *
   * @param rehearsal asks such questions of a source, which reads only what is not recorded yet
   * @throws UnusableException if the file cannot be written
   */
  public void saveAround(Collection<ObjectId> groups, Consumer<ClusterSource> rehearsal) {
    var filling = new RecordingReader(reader.live(), reader.tape(), reader.redactor(), true);
    Set<String> namespaces = groups.stream().map(ObjectId::namespace).collect(Collectors.toSet());
    // The groups come first, since their specs say what is kept of their pods.
    listWhole(filling, Resource.GROUPS, namespaces);
    Arrays.stream(Resource.values())
        .map(
            resource ->
                CompletableFuture.runAsync(
                    () -> listWhole(filling, resource, namespaces), executor()))
        .toList()
        .forEach(CompletableFuture::join);
    Fact<Integer> unusedVersion = filling.minorVersion();
    rehearsal.accept(new RecordingSource(live, file, judgedAt, filling));
    save();
  }

  /** One list serves many namespaces, unless the user's rights end at their own. */
  private static void listWhole(ObjectReader reader, Resource resource, Set<String> namespaces) {
    KeptFields.Reach reach =
        KeptFields.of(resource).map(KeptFields.Row::reach).orElse(KeptFields.Reach.AS_ASKED);
    if (reach == KeptFields.Reach.AS_ASKED) {
      return;
    }
    Function<String, Fact<?>> list =
        where -> reader.list(resource, where, object -> Optional.empty());
    if (reach == KeptFields.Reach.CLUSTER || namespaces.size() > 1) {
      boolean forbidden =
          list.apply(ObjectReader.NO_NAMESPACE)
              .fold(known -> false, gap -> gap.cause() == Gap.Cause.FORBIDDEN);
      if (reach == KeptFields.Reach.CLUSTER || !forbidden) {
        return;
      }
    }
    for (String namespace : namespaces) {
      Fact<?> unusedAnswer = list.apply(namespace);
    }
  }

  /** Notes the text of the call's evidence file or saved plan, so that it will fit the replay. */
  public void addFileWithDigests(String text) {
    reader.redactor().digests().addFile(text);
  }

  /**
   * Notes the digest of the call's gate, if masks change it.
   *
   * @param onReplay works the same digest out from a replay of what has been read
   */
  public void addChangeDigest(String real, Function<ClusterSource, Optional<String>> onReplay) {
    StandInDigests digests = reader.redactor().digests();
    if (digests.areNeeded()) {
      onReplay.apply(new ReplaySource(soFar())).ifPresent(masked -> digests.add(real, masked));
    }
  }

  private void save() {
    file.write(soFar());
  }

  private Recording soFar() {
    ClusterOrigin origin = live.origin().recorded(judgedAt.instant());
    return reader
        .tape()
        .soFar(
            origin,
            live.namespace(),
            reader.versionOfGroups(),
            reader.redactor().digests().table());
  }

  /** The recording is saved again when the stream is closed, however the watch has ended. */
  @Override
  public EventStream watch() {
    EventStream stream = live.watch();
    reader.tape().beginWatch(stream::now);
    return new RecordingStream(stream, reader.tape(), reader.redactor(), this::save);
  }

  @Override
  public ObjectReader objects() {
    return reader;
  }

  @Override
  public ClusterOrigin origin() {
    return live.origin();
  }

  @Override
  public String namespace() {
    return live.namespace();
  }

  @Override
  public Executor executor() {
    return live.executor();
  }

  @Override
  public void close() {
    live.close();
  }
}
