package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Whether a stored object outlives its file, under a tool that prunes.
 *
 * @param keptBy the annotation that makes it stay; empty if it is deleted
 * @param gap present if it is deleted under one of the tools that may deliver it, and not all
 */
public record Retention(Optional<Directive> keptBy, Optional<Gap> gap) {
  /**
   * An annotation counts if it is that of the tool which delivers the object. With nothing to tell
   * the tool by, the annotation itself does.
   */
  public static Retention of(JsonNode stored, ApplyFlags flags) {
    List<Delivery> deliveries =
        flags instanceof ApplyFlags.By given
            ? List.of(Deliveries.of(given.tool()))
            : withSigns(stored);
    if (deliveries.isEmpty()) {
      List<Delivery> any = Stream.of(Tool.values()).map(Deliveries::of).toList();
      return new Retention(keepers(any, stored).stream().findFirst(), Optional.empty());
    }
    List<Directive> keepers = keepers(deliveries, stored);
    if (keepers.isEmpty() || keepers.size() == deliveries.size()) {
      return new Retention(keepers.stream().findFirst(), Optional.empty());
    }
    var gap =
        new Gap(
            Gap.Cause.FAILED,
            "say which delivers it with --applied-by",
            "there are signs of several tools, and not all obey "
                + keepers.get(0).key()
                + ", so the deletion is planned");
    return new Retention(Optional.empty(), Optional.of(gap));
  }

  /** A person with kubectl prunes nothing, and an unknown manager says nothing of the tool. */
  private static List<Delivery> withSigns(JsonNode stored) {
    var target =
        new Target(
            Schema.ANYTHING, List.of("spec", "data"), Optional.of(stored), false, (a, b) -> true);
    var submission =
        new Submission(MissingNode.getInstance(), target, ManagedFields.ifReadable(stored));
    return Stream.of(Tool.values())
        .filter(tool -> tool != Tool.KUBECTL)
        .map(Deliveries::of)
        .filter(delivery -> delivery.hasLeftSigns(submission))
        .toList();
  }

  private static List<Directive> keepers(List<Delivery> deliveries, JsonNode stored) {
    return deliveries.stream().flatMap(delivery -> delivery.keeps(stored).stream()).toList();
  }
}
