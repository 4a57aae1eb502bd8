package io.brprep.internal.source.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ForwardingMap;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tells of each field that a reader looks for, and that a recording would not hold. */
record FieldSpy(ObjectReader reader, Consumer<String> unlisted) implements ObjectReader {
  @Override
  public Fact<Optional<JsonNode>> get(Resource resource, ObjectId id) {
    return reader.get(resource, id).map(found -> found.map(object -> spied(resource, object)));
  }

  @Override
  public <T> Fact<List<T>> list(
      Resource resource,
      String namespace,
      Selection selection,
      Function<JsonNode, Optional<T>> reduce) {
    return reader.list(
        resource, namespace, selection, object -> reduce.apply(spied(resource, object)));
  }

  @Override
  public Fact<Boolean> serves(Resource resource) {
    return reader.serves(resource);
  }

  @Override
  public Fact<Integer> minorVersion() {
    return reader.minorVersion();
  }

  @Override
  public Optional<Instant> serverTime() {
    return reader.serverTime();
  }

  /** A Secret is kept as what was worked out from it, and a group's spec and status whole. */
  private JsonNode spied(Resource resource, JsonNode object) {
    Optional<KeptFields.Row> row = KeptFields.of(resource);
    if (row.isEmpty() || resource == Resource.SECRETS || resource == Resource.GROUPS) {
      return object;
    }
    FieldList kept = resource == Resource.PODS ? KeptFields.OF_OPERATORS_POD : row.get().fields();
    return spied(object, kept, resource.kind());
  }

  private JsonNode spied(JsonNode value, FieldList kept, String path) {
    if (value.isArray()) {
      ArrayNode items = JsonNodeFactory.instance.arrayNode();
      value.forEach(item -> items.add(spied(item, kept, path)));
      return items;
    }
    // An extra container is kept whole and read in any field, which its variables show first.
    if (!value.isObject() || path.endsWith(".env")) {
      return value;
    }
    Map<String, JsonNode> fields = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> field : value.properties()) {
      String name = field.getKey();
      Optional<FieldList> inner =
          name.equals("template") ? Optional.of(KeptFields.OF_OPERATORS_POD) : kept.field(name);
      fields.put(
          name,
          inner
              .map(list -> spied(field.getValue(), list, path + "." + name))
              .orElse(field.getValue()));
    }
    return new ObjectNode(
        JsonNodeFactory.instance,
        new ForwardingMap<>() {
          @Override
          protected Map<String, JsonNode> delegate() {
            return fields;
          }

          @Override
          public @Nullable JsonNode get(@Nullable Object name) {
            if (kept.field(String.valueOf(name)).isEmpty()) {
              unlisted.accept(path + "." + name);
            }
            return fields.get(name);
          }
        });
  }
}
