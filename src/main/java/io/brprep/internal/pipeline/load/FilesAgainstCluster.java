package io.brprep.internal.pipeline.load;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.assess.proposal.Counterpart;
import io.brprep.internal.assess.proposal.Manifest;
import io.brprep.internal.assess.proposal.Options;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Proposer;
import io.brprep.internal.bloodraven.admission.InstalledDefinition;
import io.brprep.internal.bloodraven.secrets.SecretSources;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.PendingObjects;
import io.brprep.internal.source.cluster.StoredObjects;
import io.brprep.internal.source.files.KubernetesObject;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The groups in files against what the cluster stores, and the groups that their Secrets roll. */
public record FilesAgainstCluster(ProposedFiles files) implements LiveLoader {
  @Override
  public Loaded load(Proposer proposer, StoredObjects cluster, LoadLog log) {
    String fallback = files.namespace().orElse(cluster.source().namespace());
    List<TerraformChanges> plans = new ArrayList<>();
    ProposedFiles.Read<Manifest> read =
        files.read(
            fallback,
            manifest -> manifest,
            Optional.of(
                plan -> {
                  plans.add(plan);
                  return List.of();
                }),
            other ->
                pendingKind(other).isPresent()
                    || InputSecrets.isSource(other)
                    || IndirectSecrets.isMaker(other)
                    || InputSyncSettings.isSource(other),
            log);
    Map<ObjectId, Gap> unknownSecrets = new HashMap<>();
    List<KubernetesObject> deleted = new ArrayList<>();
    for (TerraformChanges plan : plans) {
      deleted.addAll(plan.othersDeleted());
      read.kept().addAll(plan.othersAfter());
      unknownSecrets.putAll(plan.unknownSecrets());
    }
    SecretSources sources =
        InputSecrets.sourcesIn(
            Stream.concat(deleted.stream(), read.kept().stream()).toList(), fallback);
    List<Proposal> proposals = new ArrayList<>();
    if (!read.groups().isEmpty() || !sources.secrets().isEmpty() || !plans.isEmpty()) {
      cluster.requireGroups();
      Supplier<InstalledDefinition> installed = installed(proposer.options(), cluster);
      Proposer synced = proposer.under(InputSyncSettings.in(read.kept()));
      proposals.addAll(propose(read.groups(), synced, installed, cluster, log));
      plans.forEach(plan -> proposals.addAll(plan.live(proposer, installed, cluster, log)));
      Set<ObjectId> held =
          Stream.concat(
                  read.groups().stream().map(Manifest::id),
                  proposals.stream().map(proposal -> proposal.group().id()))
              .collect(toSet());
      SecretUsers users = SecretUsers.find(cluster, sources, held);
      users.unchecked().ifPresent(log::skip);
      users.groups().forEach(user -> proposals.add(proposer.unedited(user)));
    }
    var indirect = new IndirectSecrets(List.of(), read.kept(), false);
    indirect.unchecked().ifPresent(log::skip);
    proposals.forEach(proposal -> unknownSecrets.putAll(indirect.doubtsAbout(proposal.group())));
    List<Proposal> touched =
        new InputSecrets(read.kept(), fallback, proposals, proposer.options().apply())
            .doubting(unknownSecrets).against(cluster, deleted).stream()
                .filter(not(SecretUsers::isUntouched))
                .toList();
    files.requireSome(touched, log);
    return new Loaded(touched, pending(read.kept(), fallback), false);
  }

  private static Supplier<InstalledDefinition> installed(Options options, StoredObjects cluster) {
    return options.definition().isPresent() || options.coreOnly()
        ? InstalledDefinition.NotAsked::new
        : cluster.startReadingDefinition();
  }

  private static List<Proposal> propose(
      List<Manifest> manifests,
      Proposer proposer,
      Supplier<InstalledDefinition> installed,
      StoredObjects cluster,
      LoadLog log) {
    Map<ObjectId, Fact<Optional<JsonNode>>> stored =
        cluster.objects(Resource.GROUPS, manifests.stream().map(Manifest::id).toList());
    List<Proposal> proposals = new ArrayList<>();
    for (Manifest manifest : manifests) {
      try {
        Optional<JsonNode> namesake = cluster.require(requireNonNull(stored.get(manifest.id())));
        proposals.add(
            proposer.propose(manifest, Counterpart.of(manifest, namesake, true), installed.get()));
      } catch (UnusableException e) {
        String source = manifest.source().name();
        log.fail(source, new UnusableException(source + ": " + e.getMessage(), e));
      }
    }
    return proposals;
  }

  private static Optional<Resource> pendingKind(KubernetesObject object) {
    return PendingObjects.resourceOf(object.apiVersion(), object.kind());
  }

  /** The objects that the same apply creates, each in the namespace where it would land. */
  private static Map<Resource, Map<ObjectId, JsonNode>> pending(
      List<KubernetesObject> objects, String namespace) {
    Map<Resource, Map<ObjectId, JsonNode>> pending = new EnumMap<>(Resource.class);
    for (KubernetesObject object : objects) {
      pendingKind(object)
          .ifPresent(
              kind ->
                  pending
                      .computeIfAbsent(kind, unused -> new LinkedHashMap<>())
                      .put(object.id(namespace), object.document().root()));
    }
    return pending;
  }
}
