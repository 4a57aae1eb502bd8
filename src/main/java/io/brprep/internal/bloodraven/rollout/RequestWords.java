package io.brprep.internal.bloodraven.rollout;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.Kubectl;
import io.brprep.internal.core.Spelling;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;
import java.util.Optional;

/** The annotations that ask the operator for work, in words and as commands. */
public final class RequestWords {

  private RequestWords() {}

  /** The command that asks for a planned failover, ready for a POSIX shell. */
  public static String failoverCommand(
      ObjectId group, Optional<ClusterOrigin> cluster, String site) {
    return Kubectl.command(
        cluster,
        group.namespace(),
        "annotate",
        "mysqlfailovergroup",
        group.name(),
        Annotation.PLANNED_FAILOVER.key() + "=" + site);
  }

  /** The command that stores another image, and leaves the rest of the spec alone. */
  public static String imageCommand(ObjectId group, Optional<ClusterOrigin> cluster, Image image) {
    ObjectNode patch = JsonNodeFactory.instance.objectNode();
    patch.putObject("spec").put("image", image.reference());
    return Kubectl.line(
        cluster,
        Optional.of(group.namespace()),
        List.of(
            "patch", "mysqlfailovergroup", group.name(), "--type=merge", "-p", patch.toString()));
  }

  public static String flaw(Request request, Group stored) {
    String site = request.site();
    return switch (request.flaw().orElseThrow()) {
      case MALFORMED ->
          request.annotation() == Annotation.PLANNED_FAILOVER
              ? "the value is a site, or SITE:maxLagWait=D with a wait that the operator allows"
              : "the value is a site and nothing more";
      case UNKNOWN_SITE ->
          "the group has no site "
              + Words.quote(site)
              + Spelling.hint(site, stored.sitesByName().keySet());
      case ACTIVE_SITE -> site + " is the active site; fail over first";
      case NOT_CONFIRMED ->
          stored
              .release()
              .generation()
              .either(
                  "the value is SITE:confirm=GROUP or, for a divergent site, SITE:GTID_PREFIX",
                  "the value is SITE:confirm=GROUP:uid=UID, with :gtidPrefix=PREFIX for a divergent"
                      + " site and no other");
      case KEYRING_NOT_SEALED -> site + " has no sealed keyring";
    };
  }
}
