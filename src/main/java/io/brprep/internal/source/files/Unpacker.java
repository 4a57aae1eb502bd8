package io.brprep.internal.source.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Sets;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import io.brprep.internal.document.LazyDocument;
import io.brprep.internal.document.SyntaxException;
import io.brprep.internal.source.terraform.TerraformPlan;
import java.util.Set;
import java.util.function.Consumer;

/** Finds the objects in a text, those in a {@code List} one at a time. */
record Unpacker(
    Consumer<KubernetesObject> objects, Consumer<TerraformPlan> plans, Consumer<Stray> strays) {
  private static final Set<String> HEAD =
      Sets.union(Set.of("apiVersion", "kind", "metadata", "items"), TerraformPlan.HEAD)
          .immutableCopy();

  /** A value that parses, but is no Kubernetes object. */
  record Stray(Document value, int line, String problem) {
    SyntaxException asError() {
      return new SyntaxException(line, problem);
    }
  }

  /** An unpacker for a text that must hold nothing but objects. */
  static Unpacker strict(Consumer<KubernetesObject> objects) {
    return strict(
        objects,
        plan -> {
          throw new UnusableException("this is a Terraform plan, and no manifest");
        });
  }

  /** The same, for a text that may be a Terraform plan instead. */
  static Unpacker strict(Consumer<KubernetesObject> objects, Consumer<TerraformPlan> plans) {
    return new Unpacker(
        objects,
        plans,
        stray -> {
          throw stray.asError();
        });
  }

  /** Throws a {@link SyntaxException} if the text does not parse. */
  void read(String text) {
    Documents.forEachLazily(text, HEAD, this::unpack);
  }

  private void unpack(LazyDocument document) {
    Document head = document.head();
    JsonNode root = head.root();
    String kind = head.cursor().field("kind").textOrEmpty();
    String apiVersion = head.cursor().field("apiVersion").textOrEmpty();
    if (!root.isObject()) {
      stray(
          head,
          "kind",
          "a manifest is an object with apiVersion and kind, not "
              + (root.isArray() ? "a list; wrap several in a kind: List" : "a single value"));
    } else if (kind.isEmpty() && TerraformPlan.isOutput(head.cursor())) {
      plans.accept(TerraformPlan.read(document));
    } else if (kind.isEmpty()) {
      stray(head, "kind", "the object has no kind");
    } else if (kind.endsWith("List") && root.path("items").isArray()) {
      document.forEachItem("items", item -> unpack(LazyDocument.of(typedLike(item, root))));
    } else if (kind.equals("List")) {
      if (root.hasNonNull("items")) {
        stray(head, "items", "items must be a list");
      }
    } else if (apiVersion.isEmpty()) {
      stray(head, "apiVersion", "the object has no apiVersion");
    } else {
      objects.accept(new KubernetesObject(apiVersion, kind, document));
    }
  }

  private void stray(Document value, String field, String problem) {
    strays.accept(new Stray(value, value.field(field).lines().line(), problem));
  }

  /** The API leaves the type out of the items of a typed list, such as a NodeList. */
  private static Document typedLike(Document item, JsonNode list) {
    if (!(item.root() instanceof ObjectNode object)
        || object.has("kind")
        || object.has("apiVersion")) {
      return item;
    }
    ObjectNode typed =
        object.objectNode().put("kind", list.path("kind").asText().replaceFirst("List$", ""));
    typed.set("apiVersion", list.path("apiVersion"));
    return new Document(typed.setAll(object), item.lines());
  }
}
