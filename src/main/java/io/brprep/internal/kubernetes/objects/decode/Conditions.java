package io.brprep.internal.kubernetes.objects.decode;

import io.brprep.internal.document.Cursor;

/** Reads the conditions in the status of a node or a pod. */
public final class Conditions {
  private Conditions() {}

  public static boolean isReady(Cursor object) {
    for (Cursor condition : object.get("status.conditions").items()) {
      if (condition.field("type").is("Ready")) {
        Cursor status = condition.field("status");
        return status.is("True") || status.isTrue(); // YAML reads an unquoted True as a boolean
      }
    }
    return false;
  }
}
