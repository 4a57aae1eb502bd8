package io.brprep.internal.kubernetes.schema.cel;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypeProvider;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.types.StructType;
import io.brprep.internal.kubernetes.schema.Schema;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The CEL types that Kubernetes gives a schema. An object's is made when a rule reaches it. */
@SuppressWarnings("Immutable") // it only remembers what follows from the schema
final class CelTypes implements CelTypeProvider {
  private final Map<String, CelType> objects = new ConcurrentHashMap<>();
  private final CelType self;

  CelTypes(Schema schema) {
    // The brackets keep a type's name from being read as the selection that leads to it.
    self = of(schema, "<self>");
  }

  CelType self() {
    return self;
  }

  @Override
  public ImmutableList<CelType> types() {
    return ImmutableList.copyOf(objects.values());
  }

  @Override
  public Optional<CelType> findType(String name) {
    return Optional.ofNullable(objects.get(name));
  }

  private CelType of(Schema schema, String name) {
    return switch (schema.type()) {
      case OBJECT ->
          schema.element().isPresent()
              ? MapType.create(SimpleType.STRING, of(schema.element().get(), name + "[]"))
              : objects.computeIfAbsent(name, unused -> object(schema, name));
      case LIST -> ListType.create(of(schema.item(), name + "[]"));
      case STRING ->
          switch (schema.format()) {
            case "byte" -> SimpleType.BYTES;
            case "duration" -> SimpleType.DURATION;
            case "date", "date-time" -> SimpleType.TIMESTAMP;
            default -> SimpleType.STRING;
          };
      case INTEGER -> SimpleType.INT;
      case NUMBER -> SimpleType.DOUBLE;
      case BOOLEAN -> SimpleType.BOOL;
      case INT_OR_STRING, ANY -> SimpleType.DYN;
    };
  }

  private CelType object(Schema schema, String name) {
    return StructType.create(
        name,
        schema.fields().keySet().stream()
            .flatMap(field -> Stream.of(field, CelNames.escape(field)))
            .collect(ImmutableSet.toImmutableSet()),
        selected ->
            CelNames.field(schema, selected)
                .map(field -> of(schema.at(field), name + "." + field)));
  }
}
