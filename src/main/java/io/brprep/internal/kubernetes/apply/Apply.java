package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.apply.ApplyMethod.Basis;
import io.brprep.internal.kubernetes.apply.ApplyMethod.Mode;
import io.brprep.internal.kubernetes.schema.Schema;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Chooses how a file is applied, and works out what that stores. */
public final class Apply {
  private final JsonNode file;
  private final Target target;
  private final JsonNode stored;

  private Apply(JsonNode file, Target target) {
    this.file = file;
    this.target = target;
    this.stored = target.stored().orElse(MissingNode.getInstance());
  }

  /**
   * The result of applying the file.
   *
   * @throws UnusableException if a client-side apply meets a damaged last-applied annotation
   */
  public static Applied of(JsonNode file, Target target, ApplyFlags flags) {
    var apply = new Apply(file, target);
    try {
      ApplyMethod method = apply.method(flags);
      return switch (method.mode()) {
        case SERVER_SIDE -> new ServerSideApply(file, target, method).applied();
        case CLIENT_SIDE -> apply.clientSide(method);
        case WHOLE -> apply.whole(method, Optional.empty());
      };
    } catch (CannotMergeException e) {
      return apply.whole(ApplyMethod.whole(Basis.FALLBACK), Optional.of(e.gap()));
    }
  }

  private ApplyMethod method(ApplyFlags flags) throws CannotMergeException {
    if (flags instanceof ApplyFlags.ServerSide given) {
      return ApplyMethod.serverSide(Basis.FLAG, given.fieldManager(), given.force());
    }
    if (flags instanceof ApplyFlags.ClientSide) {
      return ApplyMethod.clientSide(Basis.FLAG);
    }
    Optional<Manager> applier =
        ManagedFields.of(stored).stream()
            .filter(manager -> manager.isApplier(manager.name()) && target.shareOf(manager) > 0)
            .max(Comparator.comparingInt(target::shareOf));
    if (applier.isPresent()) {
      return ApplyMethod.serverSide(Basis.MANAGED_FIELDS, applier.get().name(), true);
    }
    if (ClientSideApply.lastApplied(stored).isPresent()) {
      return ApplyMethod.clientSide(Basis.ANNOTATION);
    }
    return target.live() && lacksRequired(target.schema(), file, stored)
        ? ApplyMethod.clientSide(Basis.PARTIAL_FILE)
        : ApplyMethod.whole(Basis.NO_SIGN);
  }

  /** Lists are left out, since a client-side apply does not complete their items. */
  private static boolean lacksRequired(Schema schema, JsonNode file, JsonNode stored) {
    if (!file.isObject()) {
      return false;
    }
    for (String name : schema.required()) {
      if (!file.has(name) && stored.has(name) && !schema.defaulted().contains(name)) {
        return true;
      }
    }
    return schema.fields().entrySet().stream()
        .anyMatch(
            field ->
                lacksRequired(
                    field.getValue(), file.path(field.getKey()), stored.path(field.getKey())));
  }

  private Applied clientSide(ApplyMethod method) {
    Optional<JsonNode> lastApplied = ClientSideApply.lastApplied(stored);
    JsonNode object =
        ClientSideApply.apply(lastApplied.orElse(MissingNode.getInstance()), file, stored);
    return new Applied(
        method,
        object,
        Refusals.of(method, file, object, target),
        Optional.empty(),
        lastApplied.or(() -> withoutHandEdits(object, Mode.CLIENT_SIDE)));
  }

  private Applied whole(ApplyMethod method, Optional<Gap> gap) {
    return new Applied(
        method,
        file,
        Refusals.of(method, file, file, target),
        gap,
        withoutHandEdits(file, Mode.WHOLE));
  }

  private Optional<JsonNode> withoutHandEdits(JsonNode object, Mode mode) {
    try {
      List<Manager> managers = ManagedFields.of(stored);
      if (managers.isEmpty()) {
        return Optional.empty();
      }
      var owned = new Owned(ObjectSchema.shaped(target.schema(), stored), managers);
      String own = mode == Mode.WHOLE ? Kubectl.REPLACE_MANAGER : Kubectl.CLIENT_SIDE_MANAGER;
      return HandOwned.leftOut(owned, object, target, manager -> manager.name().equals(own));
    } catch (CannotMergeException e) {
      // These modes need no owners; without them, no edit can be told to be somebody else's.
      return Optional.empty();
    }
  }
}
