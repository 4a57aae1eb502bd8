package io.brprep.internal.bloodraven.view;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Answers for any number of namespaces with one list. A user whose rights end at some namespaces
 * gets a list for each instead.
 *
 * @param select narrows a list to the objects of some keys, and perhaps of others
 * @param keyOf tells whose an item is
 */
record SharedList<K, T>(
    Resource resource,
    Function<K, String> namespaceOf,
    Function<Collection<K>, Selection> select,
    Function<JsonNode, Optional<T>> decode,
    Function<T, K> keyOf)
    implements Topic.Batch<K, List<T>> {

  @Override
  public Supplier<Map<K, Fact<List<T>>>> start(Set<K> keys, Reads reads) {
    Map<String, List<K>> byNamespace = keys.stream().collect(groupingBy(namespaceOf));
    if (byNamespace.size() == 1) {
      return startEach(byNamespace, reads);
    }
    var everywhere = reads.start(() -> list(ObjectReader.NO_NAMESPACE, keys, reads));
    return () -> {
      Fact<ListMultimap<K, T>> found = everywhere.get();
      return found.fold(known -> false, gap -> gap.cause() == Gap.Cause.FORBIDDEN)
          ? startEach(byNamespace, reads).get()
          : Maps.toMap(keys, key -> found.map(items -> items.get(key)));
    };
  }

  private Supplier<Map<K, Fact<List<T>>>> startEach(Map<String, List<K>> byNamespace, Reads reads) {
    var lists =
        reads.each(
            byNamespace.entrySet(),
            resource.plural(),
            keys -> list(keys.getKey(), keys.getValue(), reads));
    return () -> {
      Map<K, Fact<List<T>>> answers = new HashMap<>();
      lists
          .get()
          .forEach(
              (keys, found) ->
                  keys.getValue()
                      .forEach(key -> answers.put(key, found.map(items -> items.get(key)))));
      return answers;
    };
  }

  private Fact<ListMultimap<K, T>> list(String namespace, Collection<K> keys, Reads reads) {
    return reads
        .objects()
        .list(resource, namespace, select.apply(keys), decode)
        .map(items -> Multimaps.index(items, keyOf::apply));
  }
}
