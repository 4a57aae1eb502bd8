package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.eviction.Evictions;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.values.GoDuration;
import java.util.List;
import java.util.Optional;

/** Says an effect as one or two clauses. */
final class EffectWords {
  private static final String NEWLY_SELECTED = "that the edit newly selects";

  private EffectWords() {}

  static List<String> clauses(Effect.WritePause pause) {
    String pauses =
        "writes pause, normally for under a second and at worst for about 30s plus the promotion";
    return pause.mayLoseWrites()
        ? List.of(
            pauses,
            "an operator before 1.6 does not wait for the standby, and can lose the writes that"
                + " it has not applied")
        : List.of(pauses);
  }

  static List<String> clauses(Effect.Taint taint) {
    String whose = "of " + taint.site() + (taint.widened() ? " or " + NEWLY_SELECTED : "");
    return taint(taint.key(), whose, taint.evictions());
  }

  static List<String> clauses(Effect.WiderTaint taint) {
    return taint(taint.key(), NEWLY_SELECTED, taint.evictions());
  }

  static String clause(Effect.LagWait wait) {
    return "writes stop until %s has caught up; after %s the operator gives up and rolls back. No write is lost"
        .formatted(wait.target(), GoDuration.format(wait.limit()));
  }

  static String clause(Effect.Emergency emergency) {
    return "writes stop; after about %s of failed probes %s takes over, and what it never received is lost"
        .formatted(GoDuration.format(emergency.detection()), SiteWords.heir(emergency.heirs()));
  }

  static String clause(Effect.Outage outage) {
    return SiteWords.of(outage);
  }

  static String clause(Effect.ConnectionsKilled killed) {
    return "client connections to %s are killed, and applications' deployment leases are revoked"
        .formatted(killed.site());
  }

  static String clause(Effect.CooldownStarts cooldown) {
    return "the cooldown suppresses automatic failover for %s afterwards"
        .formatted(GoDuration.format(cooldown.length()));
  }

  static String clause(Effect.DnsMoves dns) {
    return "%s moves from %s to %s; resolvers may keep the old address for its TTL of %ss"
        .formatted(
            dns.hostname(),
            address(dns.from()),
            dns.to().map(EffectWords::address).orElse("the new primary"),
            dns.ttlSeconds());
  }

  static String clause(Effect.MayBeActive other) {
    return "if %s is really the active site, %s; --live tells"
        .formatted(
            String.join(" or ", other.sites()),
            other.handsOff()
                ? "the primary moves, writes pause and pods are evicted"
                : "writes stop while it restarts");
  }

  static String clause(Effect.NoFailBack stays) {
    return "there is no fail-back: " + stays.site() + " stays active";
  }

  static String clause(Effect.PendingRequest request) {
    return "the annotation %s asks for work that may run first and change this plan"
        .formatted(Words.id(request.annotation()));
  }

  static String clause(Effect.UnsealedKeyring keyring) {
    return "the keyring of %s is not sealed; an operator after 1.8.0 leaves the site alone until its keys are in escrow"
        .formatted(keyring.site());
  }

  static String clause(Effect.Plain effect) {
    return switch (effect) {
      case ROLLS_UNATTENDED ->
          "the edit is stored anyway, and rolls unattended once nothing blocks it";
      case REQUEST_REFUSED ->
          "the operator turns the request down; ask again once nothing blocks it";
      case REQUEST_DEFERRED ->
          "the request is deferred, and runs unattended once nothing blocks it; removing its"
              + " annotation cancels it";
      case WRITES_STOP_FOR_RESTART ->
          "writes stop while the active site restarts; whether a failover follows is not"
              + " established";
      case ACTIVE_KEEPS_OLD_IMAGE ->
          "the active site keeps the old image, so the versions stay mixed";
      case SKIPPED_KEEPS_OLD_IMAGE ->
          "a skipped site keeps the old image until it is sound; an older replica of a newer source"
              + " is unsupported";
      case NO_FAILOVER_TARGET -> "until the evicted standby is back, no site could take over";
      case NO_STANDBY_LEFT ->
          "the group is left with no standby, so no site could take over from its primary";
      case WAITS_IN_OPERATORS_QUEUE ->
          "unless its pacing is off, the operator rolls one group at a time, by namespace and name,"
              + " and puts an unstable one off until last";
      case DIVERGENT_SITE_WINS ->
          "no clean candidate is left, so a divergent one is promoted, and the transactions that"
              + " only it has become the history";
      case CACHE_BLOCKS_DRAIN ->
          "a Dragonfly pod on the node blocks the drain, since its disruption budget allows no"
              + " eviction";
      case BUDGET_BLOCKS_DRAIN ->
          "every site is on the node, so the group's disruption budget holds the last eviction"
              + " until another site is Ready again";
      case SECOND_ROLLOUT ->
          "a second rollout follows this one, to seal the keyring, and may move the active site"
              + " again";
      case INITIAL_RESTORE_FAILED ->
          "the group's initFromBackup failed, so it is not serving before or after";
      case OPERATOR_UPGRADE_ROLLING ->
          "an operator upgrade is rolling through this group and may move the active site first";
    };
  }

  private static List<String> taint(String key, String whichNodes, Optional<Evictions> read) {
    if (read.isEmpty()) {
      return List.of(
          "pods on the nodes %s are evicted unless they tolerate %s".formatted(whichNodes, key));
    }
    Evictions evictions = read.get();
    String evicts =
        "the taint %s on %s %s evicts %s"
            .formatted(
                key,
                Words.count(evictions.nodes().size(), "node"),
                whichNodes,
                evictions.pods().isEmpty()
                    ? "no pod"
                    : Words.count(evictions.pods().size(), "pod")
                        + ": "
                        + Words.few(evictions.podNames()));
    return evictions.budgets().isEmpty()
        ? List.of(evicts)
        : List.of(
            evicts,
            "a taint ignores disruption budgets, here " + Words.few(evictions.budgetNames()));
  }

  private static String address(Effect.DnsMoves.Target target) {
    return target.address().orElse("the address of " + target.site());
  }
}
