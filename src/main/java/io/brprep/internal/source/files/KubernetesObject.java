package io.brprep.internal.source.files;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.LazyDocument;
import io.brprep.internal.document.SyntaxException;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** One object of a stream, after {@code List}s are unpacked. */
public record KubernetesObject(String apiVersion, String kind, LazyDocument content) {
  /**
   * Every object in a text.
   *
   * @throws SyntaxException if any part of it is not one
   */
  public static List<KubernetesObject> allIn(String text) {
    List<KubernetesObject> objects = new ArrayList<>();
    Unpacker.strict(objects::add).read(text);
    return objects;
  }

  /** An object that comes from no text. */
  public static KubernetesObject of(JsonNode tree) {
    return new KubernetesObject(
        tree.path("apiVersion").asText(),
        tree.path("kind").asText(),
        LazyDocument.of(Document.of(tree)));
  }

  /** The whole object. A long one is built only now. */
  public Document document() {
    return content.whole();
  }

  public Cursor metadata() {
    return content.head().cursor().field("metadata");
  }

  /** Its name, or the prefix of one, in its own namespace or else in the one given. */
  public ObjectId id(String namespace) {
    Cursor metadata = metadata();
    Cursor name = metadata.field("name");
    return new ObjectId(
        metadata.field("namespace").text().orElse(namespace),
        name.text()
            .or(() -> metadata.field("generateName").text())
            .orElseGet(() -> name.node().asText("")));
  }

  /** An error at the line of one of this object's fields. */
  public UnusableException fault(FieldPath field, String problem) {
    OptionalInt line = document().lines().lineOf(field);
    return new UnusableException(
        line.isPresent() ? "line " + line.getAsInt() + ": " + problem : problem);
  }

  /** The object in little memory, for one that is kept while others are read. */
  public KubernetesObject packed() {
    return new KubernetesObject(apiVersion, kind, content.packed());
  }

  KubernetesObject withoutLines() {
    return new KubernetesObject(apiVersion, kind, LazyDocument.of(Document.of(document().root())));
  }
}
