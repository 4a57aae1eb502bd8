package io.brprep.internal.assess.proposal;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.change.ChangeDigest;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The site that was active in each group of a saved JSON report. */
public final class EarlierPrimaries {
  /** The site is empty if the report only assumes one, or names none. */
  private record Primary(Optional<String> site, Optional<String> groupUid) {}

  private final Map<ObjectId, Primary> primaries;
  private final String digest;

  private EarlierPrimaries(Map<ObjectId, Primary> primaries) {
    this.primaries = primaries;
    ObjectNode sites = JsonNodeFactory.instance.objectNode();
    primaries.forEach((group, primary) -> sites.put(group.toString(), primary.site().orElse("")));
    this.digest = ChangeDigest.ofSpec(sites);
  }

  /**
   * Reads a report.
   *
   * @throws UnusableException if the text is none
   */
  public static EarlierPrimaries read(String text) {
    List<Document> documents = Documents.parse(text);
    if (documents.size() != 1 || !documents.get(0).cursor().has("schemaVersion")) {
      throw new UnusableException("this is no report of -o json");
    }
    Map<ObjectId, Primary> primaries = new HashMap<>();
    for (Cursor group : documents.get(0).cursor().field("groups").items()) {
      Optional<String> planned =
          group.get("plan.activeSiteSource").is("status")
              ? group.get("plan.activeSite").text()
              : Optional.empty();
      primaries.put(
          new ObjectId(group.field("namespace").textOrEmpty(), group.field("name").textOrEmpty()),
          new Primary(
              planned.or(group.get("baseline.origin.activeSite")::text),
              group.get("baseline.origin.uid").text()));
    }
    return new EarlierPrimaries(primaries);
  }

  boolean has(ObjectId group) {
    return primaries.containsKey(group);
  }

  /** Stands for all the sites in a change's digest, wherever the report is kept. */
  String digest() {
    return digest;
  }

  String siteOf(Group group) {
    Primary primary = primaries.get(group.id());
    if (primary == null || primary.site().isEmpty()) {
      throw new UnusableException(
          "--what-if: the report does not say which site of %s was active".formatted(group.id()));
    }
    Optional<String> uid = group.metadata().uid();
    if (uid.isPresent() && primary.groupUid().isPresent() && !uid.equals(primary.groupUid())) {
      throw new UnusableException(
          "--what-if: the report is about another group named %s, of another cluster or since deleted"
              .formatted(group.id()));
    }
    return primary.site().get();
  }
}
