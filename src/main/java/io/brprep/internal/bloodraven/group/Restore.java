package io.brprep.internal.bloodraven.group;

import io.brprep.internal.core.FieldPath;
import java.util.Optional;

/**
 * A restore that has not finished yet, as far as the status tells.
 *
 * @param inPlace whether it replaces a running group's data, rather than seeds a new group
 */
public record Restore(
    FieldPath path, boolean inPlace, boolean filtersSchemas, Optional<Replay> replay) {
  /** Binary logs replayed onto a dump. Without a profile, they are the group's own. */
  public record Replay(FieldPath path, Optional<String> archiveProfile) {}
}
