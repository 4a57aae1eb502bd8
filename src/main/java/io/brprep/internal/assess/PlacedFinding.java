package io.brprep.internal.assess;

import io.brprep.internal.core.Finding;
import io.brprep.internal.document.Position;
import java.util.Optional;
import java.util.OptionalInt;

/** A finding, its place if the group came from a file, and what suppresses it if anything does. */
public record PlacedFinding(Finding finding, Optional<Position> position, Optional<Waiver> waiver) {
  public OptionalInt line() {
    return position.isPresent() ? OptionalInt.of(position.get().line()) : OptionalInt.empty();
  }
}
