package io.brprep.internal.pipeline;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.assess.Preflight;
import io.brprep.internal.assess.proposal.Counterpart;
import io.brprep.internal.assess.proposal.Manifest;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Source;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.GroupSet;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.admission.InstalledDefinition;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.bloodraven.view.Snapshot;
import io.brprep.internal.core.AllCores;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Spelling;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Document;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.StoredObjects;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Judges groups as the cluster stores them, by namespace and name. */
public record ClusterRun(Preflight preflight, StoredObjects cluster) {
  /** The groups of these names. One that cannot be read hides no other. */
  public Report named(String namespace, List<String> names) {
    cluster.requireGroups();
    return of(cluster.groups(names.stream().map(name -> new ObjectId(namespace, name)).toList()));
  }

  /** The groups that were asked for by name, of which there is at least one. */
  Report of(Map<ObjectId, Fact<Optional<JsonNode>>> answers) {
    var results = new Results<JsonNode>();
    Map<String, List<String>> namesIn = new HashMap<>();
    answers.forEach(
        (id, fact) -> {
          try {
            results
                .groups()
                .add(
                    cluster
                        .require(fact)
                        .orElseThrow(
                            () ->
                                notFound(
                                    id,
                                    namesIn.computeIfAbsent(
                                        id.namespace(), cluster::groupNamesIn))));
          } catch (UnusableException e) {
            results.fail(Source.CLUSTER.name(), e);
          }
        });
    return report(
        results,
        manifests(results),
        false,
        "namespace " + answers.keySet().iterator().next().namespace());
  }

  public Report allIn(String namespace, Selection selection) {
    return listed(namespace, selection, "namespace " + namespace);
  }

  public Report everywhere(Selection selection) {
    return listed(ObjectReader.NO_NAMESPACE, selection, "any namespace");
  }

  private Report listed(String namespace, Selection selection, String where) {
    cluster.requireGroups();
    var results = new Results<JsonNode>();
    results.groups().addAll(cluster.groupsIn(namespace, selection));
    List<Manifest> chosen = new ArrayList<>(preflight.concerned(manifests(results)));
    boolean selects = !selection.equals(Selection.ALL);
    return report(
        results,
        chosen,
        !selects
            && namespace.equals(ObjectReader.NO_NAMESPACE)
            && chosen.size() == results.groups().size(),
        selects ? "the selection " + Words.quote(selection.labels()) + " in " + where : where);
  }

  private static List<Manifest> manifests(Results<JsonNode> results) {
    return results.groups().stream()
        .map(group -> new Manifest(Source.CLUSTER, ObjectId.of(group), Document.of(group)))
        .sorted(Comparator.comparing(Manifest::id))
        .collect(toCollection(ArrayList::new));
  }

  private Report report(
      Results<JsonNode> results, List<Manifest> chosen, boolean everyGroup, String where) {
    List<Proposal> proposals =
        AllCores.map(
            chosen,
            manifest ->
                preflight.prepare(
                    manifest, new Counterpart.AsRead(), new InstalledDefinition.NotAsked()));
    // A fleet's trees are large, and the snapshot is still to come.
    chosen.clear();
    results.groups().clear();
    return results.report(
        Optional.of(cluster.origin()),
        judge(preflight, proposals, cluster, everyGroup, results.unseen()),
        Source.CLUSTER.name(),
        where + " of context " + cluster.origin().context());
  }

  /** Reads one snapshot for all the proposals, and judges each in it. */
  static List<GroupResult> judge(
      Preflight preflight,
      List<Proposal> proposals,
      StoredObjects cluster,
      boolean everyGroup,
      List<Unchecked> unseen) {
    if (proposals.isEmpty()) {
      return List.of();
    }
    Snapshot snapshot = cluster.snapshot(preflight.needs(proposals), everyGroup);
    return new GroupSet(preflight, snapshot).judge(proposals, unseen);
  }

  private UnusableException notFound(ObjectId id, List<String> stored) {
    return new UnusableException(
        "%s %s not found in namespace %s of context %s%s"
            .formatted(
                GroupKind.KIND,
                id.name(),
                id.namespace(),
                cluster.origin().context(),
                Spelling.hint(id.name(), stored)));
  }
}
