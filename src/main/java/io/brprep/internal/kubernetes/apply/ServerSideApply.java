package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.schema.Defaults;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A server-side apply from start to end: what the client does, and the server for each request. */
final class ServerSideApply {
  private static final Gap NO_OWNERS =
      new Gap(
          Gap.Cause.NOT_GIVEN,
          "metadata.managedFields",
          "no conflict can be found, because --from does not say who owns which field");

  private final JsonNode written;
  private final Shaped file;
  private final Target target;
  private final ApplyMethod method;
  private final String applier;

  ServerSideApply(JsonNode file, Target target, ApplyMethod method) {
    this.written = file;
    this.file = ObjectSchema.shaped(target.schema(), file);
    this.target = target;
    this.method = method;
    this.applier = method.fieldManager().orElseThrow();
  }

  /** One request, as Helm 4 and Terraform send it. */
  Applied direct() throws CannotMergeException {
    return after(UnaryOperator.identity());
  }

  /** One request, once the client has rewritten the record of owners. */
  Applied after(UnaryOperator<Owned> takeOver) throws CannotMergeException {
    return applied(takeOver, first -> first.object().value());
  }

  /** As kubectl sends it, with a second request if it takes over from client-side applies. */
  Applied throughKubectl() throws CannotMergeException {
    return applied(UnaryOperator.identity(), this::afterMigration);
  }

  private Applied applied(UnaryOperator<Owned> beforehand, Function<Owned, JsonNode> afterwards)
      throws CannotMergeException {
    JsonNode given = target.stored().orElse(MissingNode.getInstance());
    Shaped object = ObjectSchema.shaped(target.schema(), given);
    List<Manager> recorded = ManagedFields.of(given);
    var stored = new Owned(object, recorded.isEmpty() ? assumedManagers(object) : recorded);
    Mergeable.requireKnownTypes(file, FieldPath.of());
    Mergeable.requireKnownTypes(object, FieldPath.of());
    Mergeable.requireOwnable(object, stored.fieldsOf(anyone -> true), FieldPath.of());
    if (!Mergeable.hasDistinctItems(file)) {
      // The server refuses such a file. With its lists as written, admission says why.
      JsonNode laid = ClientSideApply.merge(MissingNode.getInstance(), file.value(), given);
      List<Finding> refusals = Refusals.of(method, written, laid, target);
      return new Applied(method, laid, refusals, Optional.empty(), Optional.empty());
    }

    Owned.Forced first = beforehand.apply(stored).apply(file.value(), applier);
    Shaped merged = first.result().object();
    List<Finding> refusals = new ArrayList<>(Refusals.of(method, written, merged.value(), target));
    if (!method.forced()) {
      FieldSet free = ClientSideMigration.freeToTake(object, file.value(), applier);
      refusals.addAll(MergeRefusals.conflicts(file, first.conflicts(), free));
    }
    refusals.addAll(MergeRefusals.nulls(merged, file));
    JsonNode result = afterwards.apply(first.result());
    boolean guessed = recorded.isEmpty() && target.stored().isPresent() && !target.live();
    return new Applied(
        method,
        result,
        refusals,
        guessed ? Optional.of(NO_OWNERS) : Optional.empty(),
        withoutHandEdits(stored, result));
  }

  /**
   * On a server, an object without managers counts as a stranger's. In a file, such as the base
   * branch's, it stands for what this manager applied last.
   */
  private List<Manager> assumedManagers(Shaped stored) {
    if (target.stored().isEmpty()) {
      return List.of();
    }
    return List.of(
        target.live()
            ? new Manager(Manager.BEFORE_FIRST_APPLY, false, "", "", Instant.MIN, Fields.in(stored))
            : Manager.applying(applier, "", Fields.setBy(stored.holding(withoutDefaults(stored)))));
  }

  /** An export has the defaults too, which no manager owns. */
  private static JsonNode withoutDefaults(Shaped value) {
    Map<Step, JsonNode> kept = new LinkedHashMap<>();
    value
        .parts()
        .forEach(
            (step, part) -> {
              if (!part.schema().defaultValue().equals(Optional.of(part.value()))) {
                kept.put(step, withoutDefaults(part));
              }
            });
    return value.isGranular() ? value.madeOf(kept) : value.value();
  }

  /** If the server refuses kubectl's second apply, kubectl only warns, and the first one stands. */
  private JsonNode afterMigration(Owned first) {
    JsonNode stored = Defaults.apply(target.schema(), first.object().value());
    Optional<Owned> migrated = ClientSideMigration.migrated(first.holding(stored), applier);
    // The migration is a write, which makes any resourceVersion in the file stale.
    if (migrated.isEmpty() || written.path("metadata").has("resourceVersion")) {
      return first.object().value();
    }
    Shaped second = migrated.get().apply(file.value(), applier).result().object();
    return MergeRefusals.nulls(second, file).isEmpty()
            && target.admits().test(stored, second.value())
        ? second.value()
        : first.object().value();
  }

  /**
   * Until a manager has applied an object, the client-side applies that it succeeds are its own.
   */
  private Optional<JsonNode> withoutHandEdits(Owned stored, JsonNode result) {
    boolean first = stored.managers().stream().noneMatch(manager -> manager.isApplier(applier));
    return HandOwned.leftOut(
        stored,
        result,
        target,
        manager ->
            first
                ? manager.name().equals(Kubectl.CLIENT_SIDE_MANAGER)
                : manager.isApplier(applier));
  }
}
