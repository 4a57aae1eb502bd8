package io.brprep.internal.pipeline.load;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.SecretChanges;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.HashedSecrets;
import io.brprep.internal.bloodraven.secrets.SecretSource;
import io.brprep.internal.bloodraven.secrets.SecretSources;
import io.brprep.internal.bloodraven.secrets.SecretUpdate;
import io.brprep.internal.bloodraven.secrets.StoredSecret;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.apply.ApplyFlags;
import io.brprep.internal.kubernetes.apply.Retention;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.StoredObjects;
import io.brprep.internal.source.files.KubernetesObject;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The Secrets that an input brings for its groups, paired with the stored ones. */
final class InputSecrets {
  private static final Map<SecretSource.Kind, Resource> STORED_BESIDE_THE_SECRET =
      Map.of(
          SecretSource.Kind.SEALED, Resource.SEALED_SECRETS,
          SecretSource.Kind.EXTERNAL, Resource.EXTERNAL_SECRETS,
          SecretSource.Kind.CERTIFICATE, Resource.CERTIFICATES);

  private final String namespace;
  private final List<Proposal> proposals;
  private final ApplyFlags flags;
  private final SecretSources given;
  private final Set<ObjectId> named = new LinkedHashSet<>();
  private final Map<ObjectId, SecretSource> sources = new LinkedHashMap<>();
  private final Map<ObjectId, Gap> doubted = new HashMap<>();

  /**
   * Keeps those of the objects that may make a Secret which one of the groups names.
   *
   * @param namespace that of an object which has none
   */
  InputSecrets(
      List<KubernetesObject> objects,
      String namespace,
      List<Proposal> proposals,
      ApplyFlags flags) {
    this.namespace = namespace;
    this.proposals = proposals;
    this.flags = flags;
    this.given = sourcesIn(objects, namespace);
    proposals.forEach(proposal -> named.addAll(namedBy(proposal.group())));
    named.forEach(id -> given.possible(id).ifPresent(source -> sources.put(id, source)));
  }

  /** Takes these Secrets for unknown, whatever their objects seem to say. */
  InputSecrets doubting(Map<ObjectId, Gap> unknown) {
    doubted.putAll(unknown);
    return this;
  }

  /** The Secrets that a group names, each in the group's namespace. */
  static List<ObjectId> namedBy(Group group) {
    return HashedSecrets.namedBy(group).stream()
        .map(name -> new ObjectId(group.id().namespace(), name))
        .toList();
  }

  static boolean isSource(KubernetesObject object) {
    return SecretSource.kindOf(object.document().root()).isPresent();
  }

  static SecretSources sourcesIn(List<KubernetesObject> objects, String namespace) {
    return new SecretSources(
        objects.stream()
            .flatMap(each -> SecretSource.of(each.id(namespace), each.document().root()).stream())
            .toList());
  }

  /**
   * The proposals with their Secrets, compared with the objects of --from.
   *
   * @param prune whether a saved object that the input lacks is deleted
   */
  List<Proposal> against(List<KubernetesObject> saved, boolean prune) {
    SecretSources old = sourcesIn(saved, namespace);
    Updates updates = updates(source -> savedFor(source, old));
    for (ObjectId id : sources.keySet()) {
      if (!old.rivalsOf(id).equals(given.rivalsOf(id))) {
        updates.doubt(
            id,
            new Gap(
                Gap.Cause.FAILED, "secret " + id, "one of its several definitions has changed"));
      }
    }
    if (prune) {
      for (ObjectId id : named) {
        boolean wasCertain = old.certain(id).isPresent();
        boolean mayStay = sources.containsKey(id);
        boolean stays = given.certain(id).isPresent() || (mayStay && !wasCertain);
        Optional<SecretSource> dropped = old.possible(id);
        if (dropped.isPresent() && !stays && !isKept(dropped.get())) {
          updates.put(id, SecretUpdate.ofPruned(dropped.get()), wasCertain && !mayStay);
        }
      }
    }
    return updates.addTo(proposals);
  }

  private boolean isKept(SecretSource saved) {
    return Retention.of(saved.object(), flags).keptBy().isPresent();
  }

  private StoredSecret savedFor(SecretSource source, SecretSources old) {
    ObjectId id = source.secret();
    Optional<SecretSource> saved =
        given.certain(id).isPresent() ? old.certain(id) : old.possible(id);

    return StoredSecret.inFiles(source, saved);
  }

  /**
   * The proposals with their Secrets, compared with the cluster's.
   *
   * @param deleted the stored objects that the same apply deletes
   */
  List<Proposal> against(StoredObjects cluster, List<KubernetesObject> deleted) {
    Map<ObjectId, Fact<Optional<JsonNode>>> secrets =
        cluster.objects(Resource.SECRETS, sources.keySet());
    Map<SecretSource.Kind, Map<ObjectId, Fact<Optional<JsonNode>>>> makers = new HashMap<>();
    STORED_BESIDE_THE_SECRET.forEach(
        (kind, resource) -> makers.put(kind, cluster.objects(resource, idsOf(kind))));
    Updates updates =
        updates(
            source -> {
              Fact<Optional<JsonNode>> secret = requireNonNull(secrets.get(source.secret()));
              Map<ObjectId, Fact<Optional<JsonNode>>> ofKind = makers.get(source.kind());
              return ofKind == null
                  ? StoredSecret.inCluster(source, secret)
                  : new StoredSecret(secret, requireNonNull(ofKind.get(source.id())), true);
            });
    SecretSources gone = sourcesIn(deleted, namespace);
    for (ObjectId id : gone.secrets()) {
      if (given.certain(id).isEmpty()) {
        updates.put(id, SecretUpdate.ofPruned(gone.certain(id).orElseThrow()), true);
      }
    }
    return updates.addTo(proposals);
  }

  private List<ObjectId> idsOf(SecretSource.Kind kind) {
    return sources.values().stream()
        .filter(source -> source.kind() == kind)
        .map(SecretSource::id)
        .toList();
  }

  private Updates updates(Function<SecretSource, StoredSecret> stored) {
    var updates = new Updates(new HashMap<>(), new HashMap<>());
    sources.forEach(
        (id, source) ->
            updates.put(
                id,
                SecretUpdate.of(source, stored.apply(source), flags),
                given.certain(id).isPresent()));
    doubted.forEach((id, gap) -> updates.put(id, SecretUpdate.unknown(gap), true));
    return updates;
  }

  /** What happens to each Secret, and what would if a source without a namespace were its own. */
  private record Updates(
      Map<ObjectId, SecretUpdate> certain, Map<ObjectId, SecretUpdate> unplaced) {
    void put(ObjectId secret, SecretUpdate update, boolean isCertain) {
      (isCertain ? certain : unplaced).put(secret, update);
    }

    void doubt(ObjectId secret, Gap gap) {
      (unplaced.containsKey(secret) ? unplaced : certain)
          .computeIfPresent(secret, (id, update) -> update.doubted(gap));
    }

    List<Proposal> addTo(List<Proposal> proposals) {
      return proposals.stream().map(each -> SecretChanges.addTo(each, certain, unplaced)).toList();
    }
  }
}
