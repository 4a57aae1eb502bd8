package io.brprep.internal.kubernetes.objects;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;

/** A namespaced object's name. */
public record ObjectId(String namespace, String name) implements Comparable<ObjectId> {
  private static final Comparator<ObjectId> ORDER =
      Comparator.comparing(ObjectId::namespace).thenComparing(ObjectId::name);

  /** The name of an object that carries its namespace. */
  public static ObjectId of(JsonNode object) {
    JsonNode metadata = object.path("metadata");
    return new ObjectId(metadata.path("namespace").asText(), metadata.path("name").asText());
  }

  @Override
  public int compareTo(ObjectId other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return namespace + "/" + name;
  }
}
