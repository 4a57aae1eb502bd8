package io.brprep.internal.assess.proposal;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.document.Document;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.Comparator;
import java.util.List;

/** One group as it was read, from a file or from the cluster. */
public record Manifest(Source source, ObjectId id, Document document) {
  /** Groups that were read from the cluster, by namespace and name. */
  public static List<Manifest> ofStored(List<JsonNode> groups) {
    return groups.stream()
        .map(group -> new Manifest(Source.CLUSTER, ObjectId.of(group), Document.of(group)))
        .sorted(Comparator.comparing(Manifest::id))
        .toList();
  }

  public JsonNode tree() {
    return document.root();
  }
}
