package io.brprep.internal.assess.proposal;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.HashedSecrets;
import io.brprep.internal.bloodraven.group.SiteWorkload;
import io.brprep.internal.bloodraven.rollout.Operation;
import io.brprep.internal.core.Spelling;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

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
   * The drain of a node.
   *
   * @param pods by group, the operator's pods on it; empty until a cluster has been read
   */
  record Drain(String node, Optional<Map<ObjectId, List<SiteWorkload>>> pods) implements WhatIf {
    @Override
    public boolean concerns(Group group) {
      return on(group).touchesGroup();
    }

    @Override
    public Operation.Drain on(Group group) {
      List<SiteWorkload> onNode = pods.orElseThrow().getOrDefault(group.id(), List.of());
      return new Operation.Drain(
          node,
          onNode.stream()
              .filter(pod -> pod.app() == SiteWorkload.App.MYSQL)
              .map(pod -> pod.id().site())
              .filter(group.sitesByName()::containsKey)
              .collect(toImmutableSet()),
          onNode.stream().anyMatch(pod -> pod.app() == SiteWorkload.App.DRAGONFLY));
    }

    @Override
    public String word() {
      return "drain=" + node;
    }

    @Override
    public boolean needsCluster() {
      return pods.isEmpty();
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
