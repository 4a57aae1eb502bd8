package io.brprep.internal.bloodraven.rollout;

import java.util.List;

/** What follows when the primary goes down, in words. */
public final class SiteWords {
  private SiteWords() {}

  /** Who wins an emergency failover, which among several no status tells in advance. */
  public static String heir(List<String> heirs) {
    return heirs.size() == 1
        ? heirs.get(0)
        : "whichever of " + String.join(", ", heirs) + " has the most transactions";
  }

  public static String of(Effect.Outage outage) {
    String why =
        outage.suppressors().isEmpty()
            ? "no other candidate can take over"
            : "automatic failover is off (" + outage.suppressors().get(0).detail() + ")";
    String stop =
        (outage.returns()
                ? "the drain takes the primary %s down and %s, so writes stop until its pod is back"
                : "the primary %s is lost with its zone and %s, so writes stop")
            .formatted(outage.site(), why);
    return outage.heirsAfterCooldown().isEmpty()
        ? stop
        : stop
            + "; if it is still down when the cooldown ends, "
            + heir(outage.heirsAfterCooldown())
            + " may take over";
  }
}
