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

  static Counterpart of(Optional<JsonNode> stored, boolean live) {
    return stored.<Counterpart>map(group -> new Stored(group, live)).orElseGet(Absent::new);
  }
}
