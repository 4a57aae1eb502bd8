package io.brprep.internal.assess.check;

import io.brprep.internal.core.Words;
import java.util.Optional;

/** Annotations that make the delivery tool do something else than update the group. */
final class DeliveryChecks {
  private DeliveryChecks() {}

  static void recreates(Subject subject, Findings findings) {
    subject
        .proposal()
        .delivery()
        .recreation()
        .ifPresent(
            recreation ->
                findings.about(
                    recreation.cause().field(),
                    "%s makes %s delete the group, and with it its volumes, %s"
                        .formatted(
                            Words.quote(recreation.cause().value()),
                            recreation.tool().label(),
                            recreation.afterRefusal()
                                ? "since the server refuses this update"
                                : "each time that it delivers the file"),
                    Optional.of(
                        "Remove it before the next sync. An annotation must go from both the file"
                            + " and the stored group.")));
  }

  static void passedOver(Subject subject, Findings findings) {
    subject
        .proposal()
        .delivery()
        .passOver()
        .ifPresent(
            pass ->
                findings.about(
                    pass.cause().field(),
                    "the file's edits have no effect: %s makes %s pass the group over"
                        .formatted(Words.quote(pass.cause().value()), pass.tool().label()),
                    Optional.of(
                        "Remove it from the file and from the stored group, and check again: the"
                            + " edits are then applied.")));
  }
}
