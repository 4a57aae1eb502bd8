package io.brprep.internal.bloodraven.rollout;

import com.google.common.base.Splitter;
import com.google.common.collect.Range;
import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.kubernetes.values.GoDuration;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * An annotation that a file adds to ask the operator for work.
 *
 * @param site the site that its value names
 * @param flaw why the operator would turn it down whatever the state of the group
 */
public record Request(
    Annotation annotation, String site, Optional<Duration> maxLagWait, Optional<Flaw> flaw) {
  private static final int SHORTEST_GTID_PREFIX = 8;
  private static final String MAX_LAG_WAIT = "maxLagWait=";

  /** What can be wrong with a request. */
  public enum Flaw {
    MALFORMED,
    UNKNOWN_SITE,
    ACTIVE_SITE,
    NOT_CONFIRMED,
    KEYRING_NOT_SEALED
  }

  public static List<Request> addedBy(Group proposal, Group stored) {
    return Annotation.REQUESTS.stream()
        .flatMap(
            annotation ->
                annotation
                    .addedBy(proposal, stored)
                    .map(value -> read(annotation, value, stored))
                    .stream())
        .toList();
  }

  /** What the operator takes it for, unless it is flawed. */
  public Optional<Operation> operation() {
    if (flaw.isPresent()) {
      return Optional.empty();
    }
    return Optional.of(
        switch (annotation) {
          case PLANNED_FAILOVER -> new Operation.Failover(site, maxLagWait);
          case RECLONE_SITE -> new Operation.Reclone(site);
          default -> new Operation.RotateKeyring(site);
        });
  }

  /** The site that the value of such an annotation names. */
  public static String siteIn(String value) {
    return partsOf(value).get(0);
  }

  private static List<String> partsOf(String value) {
    return Splitter.on(':').trimResults().limit(2).splitToList(value);
  }

  private static Request read(Annotation annotation, String value, Group stored) {
    List<String> parts = partsOf(value);
    String site = parts.get(0);
    String options = parts.size() > 1 ? parts.get(1) : "";
    Optional<Duration> wait =
        options.startsWith(MAX_LAG_WAIT)
            ? GoDuration.parse(options.substring(MAX_LAG_WAIT.length()))
            : Optional.empty();
    Optional<Flaw> flaw;
    if (stored.site(site).isEmpty()) {
      flaw = Optional.of(Flaw.UNKNOWN_SITE);
    } else if (annotation == Annotation.PLANNED_FAILOVER) {
      boolean wellFormed = options.isEmpty() || wait.filter(w -> isAllowed(w, stored)).isPresent();
      flaw = wellFormed ? Optional.empty() : Optional.of(Flaw.MALFORMED);
    } else if (stored.status().flatMap(Status::activeSite).equals(Optional.of(site))) {
      flaw = Optional.of(Flaw.ACTIVE_SITE);
    } else if (annotation == Annotation.RECLONE_SITE) {
      flaw = confirms(options, site, stored) ? Optional.empty() : Optional.of(Flaw.NOT_CONFIRMED);
    } else {
      flaw = keyringFlaw(options, site, stored);
    }
    return new Request(annotation, site, wait, flaw);
  }

  private static boolean isAllowed(Duration wait, Group group) {
    return group.has(Release.Trait.ADMITS_FAILOVERS)
        ? Range.closed(Duration.ofSeconds(1), Duration.ofHours(1)).contains(wait)
        : wait.compareTo(Duration.ZERO) > 0;
  }

  /** What the stored group does not show, such as its uid in a plain file, is taken on trust. */
  private static boolean confirms(String options, String site, Group stored) {
    Optional<SiteStatus> status = stored.status().flatMap(each -> each.site(site));
    Optional<String> divergent = status.flatMap(SiteStatus::divergentGtid);
    Predicate<String> isGtidPrefix =
        prefix ->
            prefix.length() >= SHORTEST_GTID_PREFIX
                && (status.isEmpty() || divergent.filter(g -> g.startsWith(prefix)).isPresent());
    String name = stored.id().name();
    if (stored.release().generation() == Generation.V1_6) {
      return options.startsWith("confirm=")
          ? options.equals("confirm=" + name) && divergent.isEmpty()
          : isGtidPrefix.test(options);
    }
    Map<String, String> given = new HashMap<>();
    for (String option : Splitter.on(':').trimResults().split(options)) {
      List<String> pair = Splitter.on('=').limit(2).splitToList(option);
      given.put(pair.get(0), pair.size() > 1 ? pair.get(1) : "");
    }
    String uid = given.getOrDefault("uid", "");
    return name.equals(given.get("confirm"))
        && !uid.isEmpty()
        && stored.metadata().uid().map(uid::equals).orElse(true)
        && (given.containsKey("gtidPrefix")
            ? isGtidPrefix.test(given.get("gtidPrefix"))
            : divergent.isEmpty());
  }

  private static Optional<Flaw> keyringFlaw(String options, String site, Group stored) {
    if (!options.isEmpty()) {
      return Optional.of(Flaw.MALFORMED);
    }
    boolean unsealed =
        stored
            .status()
            .flatMap(status -> status.site(site))
            .filter(SiteStatus::hasUnsealedKeyring)
            .isPresent();
    return unsealed || stored.security().encryptedAtRest().isEmpty()
        ? Optional.of(Flaw.KEYRING_NOT_SEALED)
        : Optional.empty();
  }
}
