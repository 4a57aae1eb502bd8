package io.brprep.internal.bloodraven.view;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.group.decode.SiteObjects;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One kind of question about a cluster, such as "this Secret" or "the Leases of this namespace". It
 * is given all the keys that a run's groups ask for at once, so that the number of lists need not
 * grow with the number of groups. Topics are constants, and are compared by identity.
 *
 * @param <K> what a question names
 * @param <V> its answer, reduced to what brprep needs
 */
public final class Topic<K, V> {

  private final String what;
  private final Batch<K, V> batch;
  private final boolean readsByName;
  private final Optional<Topic<Whole, ?>> whole;

  /** The key of a topic that has one answer for the whole cluster. */
  public enum Whole {
    CLUSTER
  }

  /** Starts the reads for some keys. The supplier waits for an answer to each. */
  public interface Batch<K, V> {
    Supplier<Map<K, Fact<V>>> start(Set<K> keys, Reads reads);
  }

  private Topic(
      String what, Batch<K, V> batch, boolean readsByName, Optional<Topic<Whole, ?>> whole) {
    this.what = what;
    this.batch = batch;
    this.readsByName = readsByName;
    this.whole = whole;
  }

  /** A topic with its own way to read several keys together. */
  public static <K, V> Topic<K, V> batched(String what, Batch<K, V> batch) {
    return new Topic<>(what, batch, false, Optional.empty());
  }

  /** A topic whose keys are read side by side, each by itself. */
  public static <K, V> Topic<K, V> each(String what, BiFunction<K, Reads, Fact<V>> read) {
    return batched(what, (keys, reads) -> reads.each(keys, what, key -> read.apply(key, reads)));
  }

  /** A topic with one answer. */
  public static <V> Topic<Whole, V> once(String what, Function<Reads, Fact<V>> read) {
    return each(what, (Whole unused, Reads reads) -> read.apply(reads));
  }

  /** Every object of a resource. */
  public static <T> Topic<Whole, List<T>> all(
      Resource resource, Selection selection, Function<JsonNode, Optional<T>> decode) {
    return once(
        resource.plural(),
        reads -> reads.objects().list(resource, ObjectReader.NO_NAMESPACE, selection, decode));
  }

  /** An object by its name. It is known to be empty if the server says that there is none. */
  public static <T> Topic<ObjectId, Optional<T>> byName(
      Resource resource, Function<JsonNode, T> decode) {
    Batch<ObjectId, Optional<T>> batch =
        (ids, reads) ->
            reads.each(
                ids,
                resource.plural(),
                id -> reads.objects().get(resource, id).map(found -> found.map(decode)));
    return new Topic<>(resource.plural(), batch, true, Optional.empty());
  }

  /** The objects of a namespace. */
  public static <T> Topic<String, List<T>> byNamespace(
      Resource resource, Function<JsonNode, Optional<T>> decode, Function<T, ObjectId> id) {
    return batched(
        resource.plural(),
        new SharedList<String, T>(
            resource,
            namespace -> namespace,
            namespaces -> Selection.ALL,
            decode,
            item -> id.apply(item).namespace()));
  }

  /** The objects that the operator has made for the MySQL of a group's sites, by their labels. */
  public static <T> Topic<ObjectId, List<T>> byGroup(
      Resource resource,
      Pruning unused,
      Function<JsonNode, Optional<T>> decode,
      Function<T, ObjectId> group) {
    return batched(
        resource.plural(),
        new SharedList<ObjectId, T>(
            resource,
            ObjectId::namespace,
            groups -> Selection.byLabels(SiteObjects.selector(groups)).without(unused),
            decode,
            group));
  }

  /**
   * This topic as a part of another, which is read in its place once that is cheaper. Whoever asks
   * for the part must look at the whole first.
   */
  Topic<K, V> partOf(Topic<Whole, ?> other) {
    return new Topic<>(what, batch, readsByName, Optional.of(other));
  }

  String what() {
    return what;
  }

  boolean readsByName() {
    return readsByName;
  }

  Optional<Topic<Whole, ?>> whole() {
    return whole;
  }

  Supplier<Map<K, Fact<V>>> start(Set<K> keys, Reads reads) {
    return batch.start(keys, reads);
  }
}
