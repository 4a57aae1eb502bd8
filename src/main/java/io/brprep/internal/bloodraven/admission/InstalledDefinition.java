package io.brprep.internal.bloodraven.admission;

import io.brprep.internal.core.Gap;
import java.util.Optional;

/** What a run knows of the definition that a cluster has installed. */
public sealed interface InstalledDefinition {
  /** No cluster was read, or the run has no use for its definition. */
  record NotAsked() implements InstalledDefinition {}

  /** The definition itself. */
  record Read(Definition definition) implements InstalledDefinition {}

  /**
   * It could not be read.
   *
   * @param version the newest version of groups that the cluster serves, which anyone may ask
   */
  record Unreadable(Gap gap, Optional<String> version) implements InstalledDefinition {}
}
