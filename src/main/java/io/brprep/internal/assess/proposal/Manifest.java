package io.brprep.internal.assess.proposal;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.document.Document;
import io.brprep.internal.kubernetes.objects.ObjectId;

/** One group as it was read, from a file or from the cluster. */
public record Manifest(Source source, ObjectId id, Document document) {
  public JsonNode tree() {
    return document.root();
  }
}
