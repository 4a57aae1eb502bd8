package io.brprep.internal.assess.proposal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

/** What a manifest is compared with. */
public sealed interface Counterpart {
  /** Nothing was given, so the group as read stands for the stored one. */
  record AsRead() implements Counterpart {}

  /** The group is known not to be stored yet. */
  record Absent() implements Counterpart {}

  /** The group that the manifest would replace, from the cluster if it is live. */
  record Stored(JsonNode group, boolean live) implements Counterpart {}

  /** A group whose name is yet to be generated replaces none, whatever its prefix. */
  static Counterpart of(Manifest manifest, Optional<JsonNode> namesake, boolean live) {
    boolean named = manifest.document().cursor().get("metadata.name").text().isPresent();
    return namesake
        .filter(unused -> named)
        .<Counterpart>map(group -> new Stored(group, live))
        .orElseGet(Absent::new);
  }
}
