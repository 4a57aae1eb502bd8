package io.brprep.internal.kubernetes.schema;

/** A rule that is attached to a place in a schema, and runs wherever that place has a value. */
@FunctionalInterface
public interface Constraint {
  void check(Visit visit);
}
