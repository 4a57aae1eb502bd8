package io.brprep.internal.kubernetes.schema;

import io.brprep.internal.core.Finding;
import io.brprep.internal.document.Cursor;
import java.util.Optional;

/** What a {@link Constraint} sees of one value, and how it answers. */
public interface Visit {
  /** The value, defaulted. Parts of it may be of the wrong type. */
  Cursor value();

  Schema schema();

  /** On an update, the stored value that this one replaces, if the two can be paired. */
  Optional<Cursor> stored();

  /** Refuses the value, unless the update leaves it as it is stored (ratcheting). */
  void refuse(Finding finding);

  /** Refuses the value even if it is unchanged. */
  void refuseAlways(Finding finding);

  /**
   * Refuses the value because the rule could not read it. The finding is dropped if the schema
   * already faults something inside the value, since that is the cause.
   */
  void refuseAsUnreadable(Finding finding);

  /** Says aloud that brprep cannot judge this rule. */
  void skip(String what, String why);
}
