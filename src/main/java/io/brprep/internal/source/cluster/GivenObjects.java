package io.brprep.internal.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Answers that were read earlier, by a caller of the library or for a recording. A read is answered
 * by its own answer, or from a wider list. Any other is unknown, never absent.
 */
public final class GivenObjects implements ObjectReader {
  private final Map<Read, Fact<List<JsonNode>>> answers;
  private final Function<Read, Gap> uncovered;
  private final Map<Read, Map<ObjectId, JsonNode>> byId = new ConcurrentHashMap<>();

  /** Takes all the objects of each resource that is known. */
  public GivenObjects(Map<Resource, List<JsonNode>> lists) {
    this(
        new HashMap<>(),
        read ->
            new Gap(
                Gap.Cause.FAILED, read.resource().kind(), "the snapshot does not have this kind"));
    lists.forEach(
        (resource, objects) -> answers.put(Read.all(resource, NO_NAMESPACE), Fact.known(objects)));
  }

  /**
   * Takes the answers to some reads.
   *
   * @param answers may grow, but an answer must not change; that to a get has at most one object
   * @param uncovered says why any other read has none
   */
  public GivenObjects(Map<Read, Fact<List<JsonNode>>> answers, Function<Read, Gap> uncovered) {
    this.answers = answers;
    this.uncovered = uncovered;
  }

  /** Whether asking the cluster could add nothing. */
  public boolean covers(Read read) {
    return answers.containsKey(read) || holding(read).isPresent();
  }

  @Override
  public Fact<Optional<JsonNode>> get(Resource resource, ObjectId id) {
    Read read = Read.get(resource, id);
    Read source = sourceOf(read);
    return answerTo(source)
        .map(
            objects ->
                source.equals(read)
                    ? objects.stream().findFirst()
                    : Optional.ofNullable(
                        byId.computeIfAbsent(source, unused -> indexed(objects)).get(id)));
  }

  @Override
  public <T> Fact<List<T>> list(
      Resource resource,
      String namespace,
      Selection selection,
      Function<JsonNode, Optional<T>> reduce) {
    Read read = Read.list(resource, namespace, selection);
    Read source = sourceOf(read);
    Predicate<JsonNode> selected =
        source.equals(read) ? object -> true : in(namespace).and(selection.filter());
    return answerTo(source)
        .map(
            objects ->
                objects.stream()
                    .filter(selected)
                    .flatMap(object -> reduce.apply(object).stream())
                    .toList());
  }

  @Override
  public Fact<Boolean> serves(Resource resource) {
    return answers.containsKey(Read.all(resource, NO_NAMESPACE))
        ? Fact.known(true)
        : get(
                Resource.DEFINITIONS,
                new ObjectId(NO_NAMESPACE, resource.plural() + "." + resource.apiGroup()))
            .map(Optional::isPresent);
  }

  /** The read whose answer serves. If a wider list failed, its cause is the best that is known. */
  private Read sourceOf(Read read) {
    if (answers.containsKey(read)) {
      return read;
    }
    return holding(read)
        .or(() -> read.wider().stream().filter(answers::containsKey).findFirst())
        .orElse(read);
  }

  private Optional<Read> holding(Read read) {
    return read.wider().stream()
        .filter(wider -> answers.get(wider) instanceof Fact.Known)
        .findFirst();
  }

  private Fact<List<JsonNode>> answerTo(Read read) {
    Fact<List<JsonNode>> answer = answers.get(read);
    return answer == null ? Fact.unknown(uncovered.apply(read)) : answer;
  }

  private static Predicate<JsonNode> in(String namespace) {
    return object ->
        namespace.equals(NO_NAMESPACE) || ObjectId.of(object).namespace().equals(namespace);
  }

  private static Map<ObjectId, JsonNode> indexed(List<JsonNode> objects) {
    Map<ObjectId, JsonNode> index = new HashMap<>();
    objects.forEach(object -> index.putIfAbsent(ObjectId.of(object), object));
    return index;
  }
}
