package io.brprep.internal.source.recording;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Pruning;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.Read;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Passes each read on to the cluster, and puts what may be kept of its answer on the tape. The
 * caller gets the whole answer, so recording changes no report.
 *
 * @param reuses whether a read that the tape covers is answered from there
 */
record RecordingReader(ObjectReader live, Tape tape, Redactor redactor, boolean reuses)
    implements ObjectReader {
  private record Item<T>(JsonNode kept, Optional<T> reduced) {}

  @Override
  public Fact<Optional<JsonNode>> get(Resource resource, ObjectId id) {

    Read read = Read.get(resource, id);
    if (KeptFields.of(resource).isEmpty()) {
      return live.get(resource, id);
    }
    if (reuses && tape.known().covers(read)) {
      return tape.known().get(resource, id);
    }
    Consumer<Fact<List<JsonNode>>> keep = tape.begin(read);
    Fact<Optional<JsonNode>> answer = live.get(resource, id);
    keep.accept(
        answer.map(
            found -> found.map(object -> redactor.redact(resource, object)).stream().toList()));
    return answer;
  }

  @Override
  public <T> Fact<List<T>> list(
      Resource resource,
      String namespace,
      Selection selection,
      Function<JsonNode, Optional<T>> reduce) {
    Read read = Read.list(resource, namespace, selection);
    if (KeptFields.of(resource).isEmpty()) {
      return live.list(resource, namespace, selection, reduce);
    }
    if (reuses && tape.known().covers(read)) {
      return tape.known().list(resource, namespace, selection, reduce);
    }

    boolean neighbours = resource == Resource.GROUPS && read.partial();
    Consumer<Fact<List<JsonNode>>> keep = tape.begin(read);
    // Nothing is pruned, since another question may need the fields that this one does not.
    Fact<List<Item<T>>> answer =
        live.list(
            resource,
            namespace,
            neighbours ? selection : selection.without(Pruning.NONE),
            object ->
                Optional.of(
                    new Item<>(
                        neighbours ? Redactor.neighbour(object) : redactor.redact(resource, object),
                        reduce.apply(object))));
    keep.accept(answer.map(items -> items.stream().map(Item::kept).toList()));
    return answer.map(items -> items.stream().flatMap(item -> item.reduced().stream()).toList());
  }

  @Override
  public Fact<Boolean> serves(Resource resource) {
    Fact<Boolean> answer = live.serves(resource);
    tape.add(resource, answer);
    return answer;
  }

  @Override
  public Optional<Instant> serverTime() {
    Optional<Instant> time = live.serverTime();
    time.ifPresent(tape::addServerTime);
    return time;
  }

  @Override
  public Fact<Integer> minorVersion() {
    Fact<Integer> version = live.minorVersion();
    version.use(tape::addMinorVersion, gap -> {});
    return version;
  }

  @Override
  public Optional<String> versionOfGroups() {
    return live.versionOfGroups();
  }
}
