package io.brprep.internal.source.client;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.source.client.http.Settings;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListMeta;
import io.fabric8.kubernetes.api.model.ListOptions;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.api.model.WatchEvent;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of an informer, without the reflection that binding would need in a native image. An
 * object stays a tree, inside a generic resource that has only what the informer knows it by.
 */
final class InformerJson {
  private static final String TREE = "tree";

  private final WatchedResource resource;

  @FunctionalInterface
  private interface FromTree<T> {
    T read(JsonNode tree) throws IOException;
  }

  private InformerJson(WatchedResource resource) {
    this.resource = resource;
  }

  static KubernetesSerialization serialization(WatchedResource resource) {
    var json = new InformerJson(resource);
    SimpleModule module =
        new SimpleModule()
            .addDeserializer(GenericKubernetesResourceList.class, reading(json::list))
            .addDeserializer(WatchEvent.class, reading(json::event))
            .addDeserializer(Status.class, reading(InformerJson::status))
            .addSerializer(ListOptions.class, new QueryParameters());
    return new KubernetesSerialization(
        new ObjectMapper().registerModule(module), /* searchClassloaders= */ false);
  }

  /**
   * Takes the tree out of an object that has just been listed or watched. The informer goes on
   * keeping the object, and the trees of a fleet would fill a hundred megabytes.
   */
  static JsonNode takeTree(GenericKubernetesResource object) {
    return (JsonNode) requireNonNull(object.getAdditionalProperties().remove(TREE));
  }

  private GenericKubernetesResourceList list(JsonNode root) throws IOException {
    if (!root.path("items").isArray()) {
      throw new IOException("no list");
    }
    var list = new GenericKubernetesResourceList();
    list.setMetadata(new ListMeta());
    list.getMetadata().setResourceVersion(resourceVersion(root));
    list.getMetadata().setContinue(root.at("/metadata/continue").textValue());
    for (JsonNode item : root.get("items")) {
      list.getItems().add(wrap(item));
    }
    return list;
  }

  private WatchEvent event(JsonNode root) throws IOException {
    var event = new WatchEvent();
    event.setType(root.path("type").asText());
    JsonNode object = root.path("object");
    event.setObject(event.getType().equals("ERROR") ? status(object) : wrap(object));
    return event;
  }

  private GenericKubernetesResource wrap(JsonNode object) throws IOException {
    var metadata = new ObjectMeta();
    metadata.setResourceVersion(resourceVersion(object));
    metadata.setNamespace(object.at("/metadata/namespace").asText());
    metadata.setName(object.at("/metadata/name").asText());
    // The items of a built-in list come without these.
    ((ObjectNode) object).put("apiVersion", resource.apiVersion()).put("kind", resource.kind());
    // Who owns which field is half of an object. Only the top level tells what a write was to.
    for (JsonNode manager : object.at("/metadata/managedFields")) {
      manager
          .path("fieldsV1")
          .forEach(
              owned -> {
                if (owned instanceof ObjectNode fields) {
                  fields.removeAll();
                }
              });
    }
    var wrapped = new GenericKubernetesResource();
    wrapped.setMetadata(metadata);
    wrapped.setAdditionalProperty(TREE, object);
    return wrapped;
  }

  /** Any page but a Status is a gateway's, and may echo the request with its credentials. */
  private static Status status(JsonNode object) throws IOException {
    if (!object.path("kind").asText().equals("Status")) {
      throw new IOException("no Status");
    }
    var status = new Status();
    status.setCode(object.path("code").asInt());
    status.setMessage(object.path("message").asText());
    return status;
  }

  private static String resourceVersion(JsonNode object) throws IOException {
    return Settings.given(object.at("/metadata/resourceVersion").textValue())
        .orElseThrow(() -> new IOException("no resource version"));
  }

  private static <T> JsonDeserializer<T> reading(FromTree<T> reader) {
    return new JsonDeserializer<>() {
      @Override
      public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        return reader.read(context.readTree(parser));
      }
    };
  }

  /** fabric8 makes a request's query from the JSON of its options. */
  private static final class QueryParameters extends JsonSerializer<ListOptions> {
    @Override
    public void serialize(ListOptions options, JsonGenerator out, SerializerProvider unused)
        throws IOException {
      out.writeStartObject();
      write(out, "labelSelector", options.getLabelSelector());
      write(out, "fieldSelector", options.getFieldSelector());
      write(out, "limit", options.getLimit());
      write(out, "continue", options.getContinue());
      write(out, "resourceVersion", options.getResourceVersion());
      write(out, "watch", options.getWatch());
      write(out, "allowWatchBookmarks", options.getAllowWatchBookmarks());
      write(out, "timeoutSeconds", options.getTimeoutSeconds());
      out.writeEndObject();
    }

    private static void write(JsonGenerator out, String name, @Nullable Object value)
        throws IOException {
      if (value != null) {
        out.writeStringField(name, value.toString());
      }
    }
  }
}
