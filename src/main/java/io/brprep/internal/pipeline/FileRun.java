package io.brprep.internal.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.assess.Preflight;
import io.brprep.internal.assess.proposal.Counterpart;
import io.brprep.internal.assess.proposal.Manifest;
import io.brprep.internal.assess.proposal.Options;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Source;
import io.brprep.internal.assess.proposal.WhatIf;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.GroupSet;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.admission.InstalledDefinition;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.bloodraven.secrets.SecretSources;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Snapshot;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.pipeline.load.InputSecrets;
import io.brprep.internal.pipeline.load.SavedGroups;
import io.brprep.internal.pipeline.load.SecretUsers;
import io.brprep.internal.source.cluster.PendingObjects;
import io.brprep.internal.source.cluster.StoredObjects;
import io.brprep.internal.source.files.Input;
import io.brprep.internal.source.files.KubernetesObject;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.FilenameUtils;

/**
 * Judges the groups in files.
 *
 * @param paths what the user named, for a message
 * @param namespace the one that the user asked for
 */
public record FileRun(
    Preflight preflight, List<String> paths, List<Input> inputs, Optional<String> namespace) {
  private static final String DEFAULT_NAMESPACE = "default";

  /** The groups with no stored ones to compare with. */
  public Report alone() {
    var set = new GroupSet(preflight, Snapshot.OFFLINE);
    Results<GroupSet.Member> results =
        Results.ofAll(
            inputs,
            (input, group) ->
                set.assess(
                    prepareOffline(
                        manifest(input, group, DEFAULT_NAMESPACE), new Counterpart.AsRead())),
            other -> false);
    return report(results, Optional.empty(), set.conclude(results.groups(), results.unseen()));
  }

  /**
   * Each group against its namesake among the stored groups in {@code old}.
   *
   * @param prune whether a stored group that the input lacks is deleted
   */
  public Report from(String oldPath, List<Input> old, boolean prune) {
    String fallback = namespace.orElse(DEFAULT_NAMESPACE);
    SavedGroups saved = SavedGroups.read(old, fallback);
    if (saved.isEmpty() && !prune) {
      throw new UnusableException(
          "no " + GroupKind.KIND + " found in " + oldPath + ", which --from names");
    }
    Results<Proposal> results =
        Results.ofAll(
            inputs,
            (input, group) -> {
              Manifest manifest = manifest(input, group, DEFAULT_NAMESPACE);
              if (namespace.isEmpty()) {
                saved.refuseToGuess(manifest.id(), group.metadata().has("namespace"));
              }
              return prepareOffline(manifest, baseline(manifest, saved.get(manifest.id()), false));
            },
            InputSecrets::isSource);
    // A patch that only the old tree has is a change too.
    results.noteSkipsOf(old);
    saved.unrendered(old, inputs, results.groups()).forEach(results::note);
    List<Proposal> proposals =
        new InputSecrets(results.kept(), fallback, results.groups(), preflight.options().apply())
            .against(saved.secrets(), prune && results.isWhole());
    // A group that seems to be gone may be in an input that could not be read.
    List<Manifest> lacking = results.isWhole() ? saved.lacking(proposals) : List.of();
    List<Proposal> all = new ArrayList<>(proposals);
    if (prune) {
      lacking.forEach(stored -> all.add(deletion(stored)));
    }
    return report(
            results,
            Optional.empty(),
            new GroupSet(preflight, Snapshot.OFFLINE).judge(all, results.unseen()))
        .withUnpruned(prune ? 0 : lacking.size());
  }

  private Proposal deletion(Manifest stored) {
    return new Preflight(preflight.options().asking(new WhatIf.Delete()))
        .prepare(stored, new Counterpart.AsRead(), new InstalledDefinition.NotAsked());
  }

  /** A group whose name is yet to be generated replaces none, whatever its prefix. */
  private static Counterpart baseline(
      Manifest manifest, Optional<JsonNode> namesake, boolean live) {
    boolean named = manifest.document().cursor().get("metadata.name").text().isPresent();
    return Counterpart.of(namesake.filter(unused -> named), live);
  }

  private Proposal prepareOffline(Manifest manifest, Counterpart baseline) {
    return preflight.prepare(manifest, baseline, new InstalledDefinition.NotAsked());
  }

  /** Each group against what the cluster stores, and in its surroundings there. */
  public Report against(StoredObjects cluster) {
    Results<Manifest> results =
        Results.ofAll(
            inputs,
            (input, group) -> manifest(input, group, cluster.namespace()),
            other -> pendingKind(other).isPresent() || InputSecrets.isSource(other));
    String fallback = namespace.orElse(cluster.namespace());
    SecretSources sources = InputSecrets.sourcesIn(results.kept(), fallback);
    if (results.groups().isEmpty() && sources.secrets().isEmpty()) {
      return report(results, Optional.empty(), List.of());
    }
    cluster.requireGroups();
    Options options = preflight.options();
    CompletableFuture<InstalledDefinition> installed =
        options.definition().isPresent() || options.coreOnly()
            ? CompletableFuture.completedFuture(new InstalledDefinition.NotAsked())
            : CompletableFuture.supplyAsync(cluster::installed, cluster.executor());
    Map<ObjectId, Fact<Optional<JsonNode>>> stored =
        cluster.objects(Resource.GROUPS, results.groups().stream().map(Manifest::id).toList());
    List<Proposal> proposals = new ArrayList<>();
    for (Manifest manifest : results.groups()) {
      try {
        Counterpart baseline =
            baseline(manifest, cluster.require(requireNonNull(stored.get(manifest.id()))), true);
        proposals.add(preflight.prepare(manifest, baseline, installed.join()));
      } catch (UnusableException e) {
        results.fail(
            manifest.source().name(),
            new UnusableException(manifest.source().name() + ": " + e.getMessage(), e));
      }
    }
    SecretUsers users = SecretUsers.find(cluster, sources, results.groups());
    users.unchecked().ifPresent(results::note);
    users.groups().forEach(user -> proposals.add(unedited(user)));
    var secrets = new InputSecrets(results.kept(), fallback, proposals, options.apply());
    Map<ObjectId, Fact<Optional<JsonNode>>> storedSecrets =
        cluster.objects(Resource.SECRETS, secrets.ids());
    return report(
        results,
        Optional.of(cluster.origin()),
        ClusterRun.judge(
            preflight,
            secrets.against(cluster, storedSecrets).stream()
                .filter(not(SecretUsers::isUntouched))
                .toList(),
            cluster.expecting(pending(results.kept(), cluster), storedSecrets),
            false,
            results.unseen()));
  }

  /** A target image or an operation is meant for the input's own groups only. */
  private Proposal unedited(Manifest stored) {
    return new Preflight(preflight.options().withoutEdits())
        .prepare(
            stored,
            new Counterpart.Stored(stored.tree(), true),
            new InstalledDefinition.NotAsked());
  }

  private static Optional<Resource> pendingKind(KubernetesObject object) {
    return PendingObjects.resourceOf(object.apiVersion(), object.kind());
  }

  /** The objects that the same apply creates, each in the namespace where it would land. */
  private Map<Resource, Map<ObjectId, JsonNode>> pending(
      List<KubernetesObject> objects, StoredObjects cluster) {
    Map<Resource, Map<ObjectId, JsonNode>> pending = new EnumMap<>(Resource.class);
    for (KubernetesObject object : objects) {
      pendingKind(object)
          .ifPresent(
              kind ->
                  pending
                      .computeIfAbsent(kind, unused -> new LinkedHashMap<>())
                      .put(
                          object.id(namespace.orElse(cluster.namespace())),
                          object.document().root()));
    }
    return pending;
  }

  private Report report(
      Results<?> results, Optional<ClusterOrigin> cluster, List<GroupResult> reports) {
    String named = String.join(", ", paths);
    return results.report(cluster, reports, named, Input.label(named));
  }

  private Manifest manifest(Input input, KubernetesObject group, String fallback) {
    ObjectId id = group.id(namespace.orElse(fallback));
    if (namespace.isPresent() && !namespace.get().equals(id.namespace())) {
      throw group.fault(
          FieldPath.of("metadata", "namespace"),
          "the group is in namespace " + id.namespace() + ", but -n says " + namespace.get());
    }
    return new Manifest(
        Source.file(input.name()).within(scope(input, group)), id, group.document());
  }

  /**
   * One apply reads a file, or the files directly in a folder. Folders beside each other are often
   * different clusters, and a name that is yet to be generated collides with none.
   */
  private static Optional<String> scope(Input input, KubernetesObject group) {
    if (group.metadata().field("name").text().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        input.origin() == Input.Origin.FOUND
            ? FilenameUtils.getFullPath(input.name())
            : input.name());
  }
}
