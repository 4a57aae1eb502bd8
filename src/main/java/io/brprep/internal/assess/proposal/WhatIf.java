package io.brprep.internal.assess.proposal;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.base.CharMatcher;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.HashedSecrets;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.group.SiteWorkload;
import io.brprep.internal.bloodraven.release.OperatorVersion;
import io.brprep.internal.bloodraven.rollout.NodeDrain;
import io.brprep.internal.bloodraven.rollout.Operation;
import io.brprep.internal.bloodraven.rollout.OperatorUpgrade;
import io.brprep.internal.bloodraven.rollout.ZoneLoss;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Located;
import io.brprep.internal.core.Spelling;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** An operation that the user asks about, before it is held against a group. */
public sealed interface WhatIf {
  /** Whether it means anything to this group, so that a fleet's report can leave the others out. */
  boolean concerns(Group group);

  /**
   * The operation on one group.
   *
   * @throws UnusableException if the group does not have what is named
   */
  Operation on(Group group);

  /** As it is typed, which is also what the change digest covers. */
  String word();

  /** Whether the cluster must still be read to learn which groups the operation touches. */
  default boolean needsCluster() {
    return false;
  }

  /** Whether a fleet of which it concerns no group is an answer, rather than a mistyped name. */
  default boolean mayConcernNone() {
    return false;
  }

  /** What the waves do in its place. */
  default WhatIf inWaves() {
    return this;
  }

  /** A planned failover. */
  record Failover(String site) implements WhatIf {
    @Override
    public boolean concerns(Group group) {
      return group.site(site).isPresent();
    }

    @Override
    public Operation on(Group group) {
      require(group, "has no site", site, group.sitesByName().keySet());
      return new Operation.Failover(site, Optional.empty());
    }

    @Override
    public String word() {
      return "failover=" + site;
    }
  }

  /** New contents in every key of a Secret. */
  record Rotate(String secret) implements WhatIf {
    @Override
    public boolean concerns(Group group) {
      return HashedSecrets.namedBy(group).contains(secret);
    }

    @Override
    public Operation on(Group group) {
      require(group, "uses no Secret", secret, HashedSecrets.namedBy(group));
      return new Operation.Rotate(secret);
    }

    @Override
    public String word() {
      return "rotate=" + secret;
    }
  }

  /**
   * The drain of some nodes, all at once.
   *
   * @param named each a node's name or a label selector, in order
   * @param found empty until a cluster has been read
   */
  record Drain(List<String> named, Optional<Found> found) implements WhatIf {
    /** The nodes and, by group, the operator's pods on them. */
    public record Found(Set<String> nodes, Map<ObjectId, List<SiteWorkload>> pods) {}

    /** No node's name has any of these characters. */
    public static boolean isSelector(String word) {
      return CharMatcher.anyOf("=!(").matchesAnyOf(word);
    }

    public Drain plus(Drain other) {
      return new Drain(
          Stream.concat(named.stream(), other.named.stream()).distinct().sorted().toList(),
          Optional.empty());
    }

    @Override
    public boolean needsCluster() {
      return found.isEmpty();
    }

    @Override
    public boolean concerns(Group group) {
      return on(group).touchesGroup();
    }

    @Override
    public boolean mayConcernNone() {
      return true;
    }

    @Override
    public NodeDrain on(Group group) {
      List<SiteWorkload> onNodes = found.orElseThrow().pods().getOrDefault(group.id(), List.of());
      return new NodeDrain(
          String.join(",", named),
          found.get().nodes(),
          onNodes.stream()
              .filter(pod -> pod.app() == SiteWorkload.App.MYSQL)
              .map(pod -> pod.id().site())
              .filter(group.sitesByName()::containsKey)
              .collect(toImmutableSet()),
          onNodes.stream().anyMatch(pod -> pod.app() == SiteWorkload.App.DRAGONFLY));
    }

    @Override
    public WhatIf inWaves() {
      return new Evacuation(this, group -> on(group).sites());
    }

    @Override
    public String word() {
      return "drain=" + String.join(",", named);
    }
  }

  /** The loss of a zone. */
  record LoseZone(String zone) implements WhatIf {
    @Override
    public boolean concerns(Group group) {
      return zonesOf(group).contains(zone);
    }

    @Override
    public ZoneLoss on(Group group) {
      require(group, "has no site in zone", zone, zonesOf(group));
      return new ZoneLoss(
          zone,
          group.sites().stream()
              .filter(site -> site.zone().map(Located::value).equals(Optional.of(zone)))
              .map(Site::name)
              .collect(toImmutableSet()));
    }

    @Override
    public WhatIf inWaves() {
      return new Evacuation(this, group -> on(group).sites());
    }

    @Override
    public String word() {
      return "lose-zone=" + zone;
    }

    private static Set<String> zonesOf(Group group) {
      return group.sites().stream()
          .flatMap(site -> site.zone().stream())
          .map(Located::value)
          .collect(toImmutableSet());
    }
  }

  /**
   * The planned failovers that take the primaries out of another operation's way.
   *
   * @param doomed gives the sites of a group that the operation takes down
   */
  record Evacuation(WhatIf threat, Function<Group, Set<String>> doomed) implements WhatIf {
    @Override
    public boolean concerns(Group group) {
      return threat.concerns(group);
    }

    @Override
    public boolean mayConcernNone() {
      return threat.mayConcernNone();
    }

    /**
     * With no candidate left to fail over to, the threat stands, and its defect holds the group.
     */
    @Override
    public Operation on(Group group) {
      Set<String> down = doomed.apply(group);
      if (group.activeSite().filter(down::contains).isEmpty()) {
        return new Operation.Update();
      }
      Optional<Site> target =
          group.candidates().stream()
              .filter(site -> !down.contains(site.name()))
              .min(Comparator.comparing(site -> !isFit(site, group)));
      return target.isPresent()
          ? new Operation.Failover(target.get().name(), Optional.empty())
          : threat.on(group);
    }

    @Override
    public String word() {
      return threat.word();
    }

    private static boolean isFit(Site site, Group group) {
      return group
          .status()
          .flatMap(status -> status.site(site.name()))
          .filter(status -> status.unsound().isEmpty() && status.barred().isEmpty())
          .isPresent();
    }
  }

  /**
   * Another release of the operator.
   *
   * @param running the one that it replaces, which only a cluster tells
   */
  record UpgradeOperator(OperatorVersion target, Fact<OperatorVersion> running) implements WhatIf {
    @Override
    public boolean concerns(Group group) {
      return true;
    }

    @Override
    public Operation on(Group group) {
      return new OperatorUpgrade(target, running);
    }

    @Override
    public String word() {
      return "operator=" + target;
    }
  }

  /**
   * A planned failover of each group to the site that was active in a saved report.
   *
   * @param earlier empty until the report has been read
   */
  record FailBack(String report, Optional<EarlierPrimaries> earlier) implements WhatIf {
    @Override
    public boolean concerns(Group group) {
      return earlier.orElseThrow().has(group.id());
    }

    @Override
    public Operation on(Group group) {
      return new Failover(earlier.orElseThrow().siteOf(group)).on(group);
    }

    @Override
    public String word() {
      return "fail-back=" + earlier.orElseThrow().digest();
    }
  }

  /** The deletion of the group. */
  record Delete() implements WhatIf {
    @Override
    public boolean concerns(Group group) {
      return true;
    }

    @Override
    public Operation on(Group group) {
      return new Operation.Delete();
    }

    @Override
    public String word() {
      return "delete";
    }
  }

  private static void require(Group group, String lacks, String name, Set<String> known) {
    if (!known.contains(name)) {
      throw new UnusableException(
          "--what-if: %s %s %s%s"
              .formatted(
                  group.id(),
                  lacks,
                  Words.quote(name),
                  Spelling.hintOr(name, known, "it has " + Words.few(List.copyOf(known)))));
    }
  }
}
