package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.brprep.internal.core.Finding;
import io.brprep.internal.kubernetes.apply.Applied.PassOver;
import io.brprep.internal.kubernetes.apply.Applied.Recreation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A file on its way to its target, and the requests that tools have in common.
 *
 * @param managers those of the stored object
 */
record Submission(JsonNode file, Target target, List<Manager> managers) {
  /** The stored object, or a missing node. */
  JsonNode stored() {
    return target.stored().orElse(MissingNode.getInstance());
  }

  boolean storedHas(String metadataMap, String key) {
    return stored().path("metadata").path(metadataMap).hasNonNull(key);
  }

  /** Whether the stored object is an earlier file, such as the base branch's, with no history. */
  boolean followsAFile() {
    return target.stored().isPresent() && !target.live() && managers.isEmpty();
  }

  /** The directive in the file, or else in the stored object. */
  Optional<Directive> inEither(Function<JsonNode, Optional<Directive>> finder) {
    return finder.apply(file).or(() -> finder.apply(stored()));
  }

  /** When one of these managers last wrote, if any is there. */
  Optional<Instant> lastWrite(Predicate<Manager> which) {
    return managers.stream().filter(which).map(Manager::time).max(Comparator.naturalOrder());
  }

  Owned owned() {
    return new Owned(ObjectSchema.shaped(target.schema(), stored()), managers);
  }

  ServerSideApply serverSide(ApplyMethod method) {
    return new ServerSideApply(file, target, method);
  }

  /** A tool's three-way merge. An earlier file is what the tool applied last. */
  Applied clientSide(ApplyMethod method) {
    Optional<JsonNode> recorded = ClientSideApply.lastApplied(stored());
    if (recorded.isPresent() || !followsAFile()) {
      return threeWay(method, recorded);
    }
    JsonNode object = ClientSideApply.apply(stored(), file, stored());
    return recorded(method, object, Optional.empty());
  }

  /** kubectl's three-way merge, which deletes nothing without the file that was applied last. */
  Applied threeWay(ApplyMethod method, Optional<JsonNode> lastApplied) {
    JsonNode object =
        ClientSideApply.apply(lastApplied.orElse(MissingNode.getInstance()), file, stored());
    return recorded(
        method,
        object,
        lastApplied.or(() -> withoutHandEdits(object, Kubectl.CLIENT_SIDE_MANAGER)));
  }

  private Applied recorded(ApplyMethod method, JsonNode object, Optional<JsonNode> delivered) {
    List<Finding> refusals = new ArrayList<>(Refusals.ofRecording(file, object));
    refusals.addAll(Refusals.of(method, file, object, target));
    return new Applied(method, object, refusals, Optional.empty(), delivered);
  }

  /** The file alone, as {@code kubectl replace} stores it. */
  Applied whole(ApplyMethod method) {
    return new Applied(
        method,
        file,
        Refusals.of(method, file, file, target),
        Optional.empty(),
        withoutHandEdits(file, Kubectl.REPLACE_MANAGER));
  }

  /** In place of an update, the tool deletes the object and creates it from the file. */
  Applied recreated(Applied update, Tool tool, Directive cause) {
    ApplyMethod method = ApplyMethod.whole(update.method().basis()).by(tool);
    return new Applied(method, file, List.of(), Optional.empty(), Optional.empty())
        .with(new Recreation(tool, cause, false));
  }

  /** The tool tries the update, and deletes the object if the server refuses that. */
  Applied recreatedIfRefused(Applied update, Tool tool, Directive cause) {
    return target.stored().isEmpty() || isAdmitted(update)
        ? update
        : update.with(new Recreation(tool, cause, true));
  }

  /** The tool leaves a stored object as it is. */
  Applied passedOver(Applied update, Tool tool, Directive cause) {
    if (target.stored().isEmpty()) {
      return update;
    }
    JsonNode untouched = owned().object().value();
    return new Applied(update.method(), untouched, List.of(), Optional.empty(), Optional.empty())
        .with(new PassOver(tool, cause, update.object()));
  }

  boolean isAdmitted(Applied update) {
    return update.isAlwaysCreated()
        || (update.refusals().isEmpty()
            && (target.stored().isEmpty() || target.admits().test(stored(), update.object())));
  }

  private Optional<JsonNode> withoutHandEdits(JsonNode object, String ownManager) {
    return managers.isEmpty()
        ? Optional.empty()
        : HandOwned.leftOut(owned(), object, target, manager -> manager.name().equals(ownManager));
  }
}
