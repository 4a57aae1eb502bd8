package io.brprep.internal.bloodraven.group;

import io.brprep.internal.document.Cursor;
import java.util.List;
import java.util.stream.Stream;

/**
 * The parts of a spec that the operator copies into each site's pod as they are. They stay trees,
 * because Kubernetes judges every field in them. A part that is not set is an absent cursor.
 */
public record CopiedParts(
    Cursor podSecurityContext,
    Cursor containerSecurityContext,
    Cursor extraInitContainers,
    Cursor extraContainers,
    Cursor sidecarResources,
    Cursor podAnnotations,
    long gracePeriodSeconds) {

  /** The extra containers of both lists. */
  public List<Cursor> extras() {
    return Stream.concat(extraContainers.items().stream(), extraInitContainers.items().stream())
        .toList();
  }
}
