package io.brprep.internal.pipeline;

import io.brprep.internal.assess.proposal.Options;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Proposer;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.admission.InstalledDefinition;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.bloodraven.view.Survey;
import io.brprep.internal.bloodraven.view.WorkloadView;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import io.brprep.internal.kubernetes.objects.Storage;
import io.brprep.internal.pipeline.load.GroupsById;
import io.brprep.internal.pipeline.load.LoadLog;
import io.brprep.internal.source.cluster.ClusterSource;
import io.brprep.internal.source.cluster.StoredObjects;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Asks a source all that a later question about some groups could need, and keeps no result. It
 * plans a change that restarts every site, so the checks themselves say what they read, and a new
 * check needs no entry here.
 */
public final class Rehearsal {
  private static final Options RESTART = Options.DEFAULT.targeting(Optional.of("rehearsal"));

  private Rehearsal() {}

  public static void of(List<ObjectId> groups, ClusterSource source, Instant now) {
    var cluster = new StoredObjects(source, step -> {});
    Supplier<InstalledDefinition> definition = cluster.startReadingDefinition();
    var loader = new GroupsById(groups);
    Report unusedReport = Pipeline.of(RESTART, source, now).runLive(loader);

    List<Group> stored =
        loader.load(new Proposer(Options.DEFAULT), cluster, new LoadLog()).proposals().stream()
            .map(Proposal::group)
            .toList();
    new Survey(cluster.reads(source.objects()), stored, true)
        .settle(stored, Rehearsal::askAboutPodsThatCanMove);
    InstalledDefinition unusedDefinition = definition.get();
  }

  /** Another operation may evict the pods of any site's nodes, and a gate places them all. */
  private static List<Fact<Storage>> askAboutPodsThatCanMove(Group group, ClusterView cluster) {
    WorkloadView workloads = cluster.workloads();
    Fact<List<Pod>> onTainted =
        workloads.taintedFor(group.sites().stream()).flatMap(workloads::podsOn);
    Fact<List<Pod>> besideSites =
        workloads
            .podsOfSites(group.id())
            .map(pods -> pods.stream().flatMap(pod -> pod.node().stream()).toList())
            .flatMap(workloads::podsOn);
    return Stream.of(onTainted, besideSites)
        .map(found -> found.flatMap(pods -> askAbout(pods, workloads)))
        .toList();
  }

  private static Fact<Storage> askAbout(List<Pod> pods, WorkloadView workloads) {
    for (Pod pod : pods) {
      if (pod.owner().kind() == Pod.Owner.Kind.JOB) {
        Fact<?> unusedJob = workloads.job(new ObjectId(pod.id().namespace(), pod.owner().name()));
      }
    }
    return workloads.storageFor(pods);
  }
}
