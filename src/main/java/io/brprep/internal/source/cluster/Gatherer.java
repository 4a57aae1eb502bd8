package io.brprep.internal.source.cluster;

import static io.brprep.internal.bloodraven.view.ObjectReader.NO_NAMESPACE;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import io.brprep.internal.bloodraven.admission.Bundled;
import io.brprep.internal.bloodraven.group.BackupRun;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Reference;
import io.brprep.internal.bloodraven.group.decode.Groups;
import io.brprep.internal.bloodraven.group.decode.Surroundings;
import io.brprep.internal.bloodraven.view.Needs;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Peers;
import io.brprep.internal.bloodraven.view.Pruning;
import io.brprep.internal.bloodraven.view.Reads;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.bloodraven.view.Snapshot;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.Budget;
import io.brprep.internal.kubernetes.objects.Lease;
import io.brprep.internal.kubernetes.objects.LimitRange;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.decode.Workloads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starts every read of a snapshot, then waits for them. A read that fails is an unknown fact. */
final class Gatherer {
  /**
   * Each read of an object by name is one of etcd. Past this many, the server's cache is kinder.
   */
  private static final int MOST_READS_OF_ETCD = 500;

  private final ObjectReader store;
  private final Reads reads;

  Gatherer(ObjectReader store, Reads reads) {
    this.store = store;
    this.reads = reads;
  }

  Snapshot snapshot(Needs needs, boolean everyGroup) {
    Set<String> restoring =
        needs.named(Reference.Kind.BACKUP).stream().map(ObjectId::namespace).collect(toSet());
    Set<String> withDumps =
        Stream.concat(restoring.stream(), needs.gated().stream()).collect(toSet());

    // The long lists start first, so that the many small reads fill the time beside them.
    var workloads = new WorkloadReader(store, reads);
    workloads.start(needs);
    Supplier<Fact<Map<String, List<Budget>>>> budgets =
        needs.disturbed().isEmpty() ? Snapshot.OFFLINE::budgetsByNamespace : start(this::budgets);
    var peers = start(() -> peers(needs, everyGroup));
    var classes =
        start(() -> all(Resource.STORAGE_CLASSES, Pruning.NONE, Surroundings::storageClass));
    var dns = start(() -> store.serves(Resource.DNS_ENDPOINTS));
    var leases =
        start(
            () ->
                byNamespace(
                    Resource.LEASES,
                    needs.rolling(),
                    lease -> Optional.of(Surroundings.lease(lease)),
                    Lease::id));
    var limitRanges =
        start(
            () ->
                byNamespace(
                    Resource.LIMIT_RANGES,
                    needs.resized(),
                    range -> Optional.of(Workloads.limitRange(range)),
                    LimitRange::id));
    var dumps =
        start(
            () ->
                byNamespace(
                    Resource.BACKUPS,
                    withDumps,
                    dump -> Optional.of(Surroundings.backupRun(dump)),
                    BackupRun::id));
    var proofs =
        start(
            () ->
                byNamespace(
                    Resource.VERIFICATIONS,
                    needs.gated(),
                    Surroundings::verification,
                    BackupRun.Verification::id));
    var secrets =
        named(
            Resource.SECRETS,
            needs,
            Reference.Kind.SECRET,
            secret -> secret.map(Surroundings::secret));
    var claims = named(Resource.CLAIMS, needs, Reference.Kind.CLAIM, Optional::isPresent);
    var accounts =
        named(
            Resource.SERVICE_ACCOUNTS, needs, Reference.Kind.SERVICE_ACCOUNT, Optional::isPresent);
    Supplier<Snapshot> soFar =
        () ->
            new Snapshot(
                false,
                workloads.nodes(),
                workloads.pods(),
                workloads.storage(),
                budgets.get(),
                classes.get(),
                dns.get(),
                peers.get(),
                secrets.get(),
                claims.get(),
                accounts.get(),
                limitRanges.get(),
                leases.get(),
                dumps.get(),
                proofs.get());
    Snapshot snapshot;
    do {
      workloads.await();
      snapshot = soFar.get();
    } while (workloads.start(needs.followUp().apply(snapshot)));
    return snapshot;
  }

  private Fact<Map<String, List<Budget>>> budgets() {
    return all(Resource.BUDGETS, Pruning.BUDGET, Workloads::budget)
        .map(budgets -> budgets.stream().collect(groupingBy(budget -> budget.id().namespace())));
  }

  /**
   * Decoding every group from etcd costs the server more than all the rest of a plan, so only a
   * gate asks for that. A user who may not list every namespace still learns of the neighbours in
   * their own.
   */
  private Peers peers(Needs needs, boolean everyGroup) {
    List<Group> proposals = needs.proposals();
    Map<ObjectId, List<Peers.Claim>> claims = new HashMap<>();
    List<Gap> gaps = new ArrayList<>();
    Consumer<List<Map.Entry<ObjectId, List<Peers.Claim>>>> keep =
        found -> found.forEach(each -> claims.put(each.getKey(), each.getValue()));
    if (!everyGroup) {
      Selection neighbours =
          Selection.ALL.without(Pruning.NEIGHBOUR).fromCache(needs.toleratesLag());
      store.list(Resource.GROUPS, NO_NAMESPACE, neighbours, Gatherer::claims).use(keep, gaps::add);
    }
    if (!gaps.isEmpty() && gaps.get(0).cause() == Gap.Cause.FORBIDDEN) {
      proposals.stream()
          .map(group -> group.id().namespace())
          .distinct()
          .forEach(
              namespace ->
                  store
                      .list(Resource.GROUPS, namespace, Gatherer::claims)
                      .use(keep, alreadyReported -> {}));
    }
    proposals.forEach(group -> claims.put(group.id(), Peers.claimsOf(group)));
    return new Peers(claims, gaps);
  }

  private static Optional<Map.Entry<ObjectId, List<Peers.Claim>>> claims(JsonNode stored) {
    Group group = Groups.asStored(stored, Bundled.generationOf(Cursor.at(stored)));
    return Optional.of(Map.entry(group.id(), Peers.claimsOf(group)));
  }

  /** One list for any number of namespaces, unless the user's rights end at their own. */
  private <T> Snapshot.Lookup<String, List<T>> byNamespace(
      Resource resource,
      Set<String> namespaces,
      Function<JsonNode, Optional<T>> reduce,
      Function<T, ObjectId> id) {
    Function<String, Fact<List<T>>> read = namespace -> store.list(resource, namespace, reduce);
    if (namespaces.size() > 1) {
      Fact<Map<String, List<T>>> everywhere =
          read.apply(NO_NAMESPACE)
              .map(items -> items.stream().collect(groupingBy(item -> id.apply(item).namespace())));
      if (everywhere.fold(known -> true, gap -> gap.cause() != Gap.Cause.FORBIDDEN)) {
        read = namespace -> everywhere.map(found -> found.getOrDefault(namespace, List.of()));
      }
    }
    return new Snapshot.Lookup<>(
        resource.plural(),
        namespaces.stream().collect(Collectors.toMap(Function.identity(), read)));
  }

  private <V> Supplier<Snapshot.Lookup<ObjectId, V>> named(
      Resource resource, Needs needs, Reference.Kind kind, Function<Optional<JsonNode>, V> reduce) {
    Set<ObjectId> ids = needs.named(kind);
    boolean cached = ids.size() > MOST_READS_OF_ETCD && needs.toleratesLag();
    Supplier<Map<ObjectId, Fact<V>>> facts =
        reads.each(
            ids,
            resource.plural(),
            id -> (cached ? store.getCached(resource, id) : store.get(resource, id)).map(reduce));
    return Suppliers.memoize(() -> new Snapshot.Lookup<>(resource.plural(), facts.get()));
  }

  private <T> Fact<List<T>> all(Resource resource, Pruning unused, Function<JsonNode, T> reduce) {
    return store.list(
        resource, NO_NAMESPACE, Selection.ALL.without(unused), reduce.andThen(Optional::of));
  }

  private <T> Supplier<T> start(Supplier<T> read) {
    return reads.start(read);
  }
}
