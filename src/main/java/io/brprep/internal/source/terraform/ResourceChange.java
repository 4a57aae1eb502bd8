package io.brprep.internal.source.terraform;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.SyntaxException;
import java.util.LinkedHashSet;
import java.util.Set;

/** One item of a plan's {@code resource_changes}. */
record ResourceChange(Document item) {
  String address() {
    return item.cursor().field("address").textOrEmpty();
  }

  String type() {
    return item.cursor().field("type").textOrEmpty();
  }

  /** A data source only reads. */
  boolean isManaged() {
    return !item.cursor().field("mode").is("data");
  }

  JsonNode before() {
    return part("before");
  }

  /** It lacks the values that are not known yet. */
  JsonNode after() {
    return part("after");
  }

  /** The places in an attribute whose values are known only after the apply. */
  Set<FieldPath> unknown(String attribute) {
    return marked("after_unknown", attribute);
  }

  /** The places in an attribute that either side marks as sensitive. */
  Set<FieldPath> sensitive(String attribute) {
    return Sets.union(marked("before_sensitive", attribute), marked("after_sensitive", attribute));
  }

  /** To forget a resource takes it out of the state, and leaves the object as it is. */
  PlannedObject.Fate fate() {
    String actions = String.join(",", Cursor.at(part("actions")).texts());
    return switch (actions) {
      case "no-op", "forget" -> PlannedObject.Fate.STAYS;
      case "create" -> PlannedObject.Fate.CREATED;
      case "update", "create,forget", "forget,create" -> PlannedObject.Fate.UPDATED;
      case "delete,create", "create,delete" -> PlannedObject.Fate.REPLACED;
      case "delete" -> PlannedObject.Fate.DELETED;
      default -> throw fault("brprep does not know the actions " + Words.quote(actions));
    };
  }

  SyntaxException fault(String problem) {
    return new SyntaxException(item.lines().line(), address() + ": " + problem);
  }

  private JsonNode part(String name) {
    return item.root().path("change").path(name);
  }

  /** Marks have the shape of the values, with true in the place of each that is marked. */
  private Set<FieldPath> marked(String marks, String attribute) {
    JsonNode all = part(marks);
    Set<FieldPath> places = new LinkedHashSet<>();
    for (Cursor leaf : Trees.leaves(all.isBoolean() ? all : all.path(attribute))) {
      if (leaf.isTrue()) {
        places.add(leaf.path());
      }
    }
    return places;
  }
}
