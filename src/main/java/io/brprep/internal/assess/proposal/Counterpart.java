package io.brprep.internal.assess.proposal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

/** What a manifest is compared with. */
public sealed interface Counterpart {
  /** No stored group was given, so the manifest itself is taken to be the stored group. */
  record AsRead() implements Counterpart {}

  /** The group is known not to be stored yet. */
  record Absent() implements Counterpart {}

  /** The group that the manifest would replace, from the cluster if it is live. */
  record Stored(JsonNode group, boolean live) implements Counterpart {}

  /** A manifest with generateName always creates a group, so it has no stored one. */
  static Counterpart of(Manifest manifest, Optional<JsonNode> namesake, boolean live) {
    boolean named = manifest.document().cursor().get("metadata.name").text().isPresent();
    return namesake
        .filter(unused -> named)
        .<Counterpart>map(group -> new Stored(group, live))
        .orElseGet(Absent::new);
  }
}
