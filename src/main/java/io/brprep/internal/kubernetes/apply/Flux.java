package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** How Flux's kustomize-controller undoes what people set with kubectl. */
final class Flux {
  static final String MANAGER = "kustomize-controller";

  private static final String POLICY = "kustomize.toolkit.fluxcd.io/ssa";

  private Flux() {}

  /** Before it applies, Flux makes their fields its own, so that its apply prunes them. */
  static Owned takeOver(Owned stored, JsonNode file) {
    if (asksToMerge(file) || asksToMerge(stored.object().value())) {
      return stored;
    }
    Predicate<Manager> replaced = Flux::replaces;
    return stored.takenOver(MANAGER, replaced, stored.fieldsOf(replaced));
  }

  private static boolean replaces(Manager manager) {
    String name = manager.name();
    boolean earlierSelf =
        !manager.applies()
            && (name.startsWith(Manager.BEFORE_FIRST_APPLY) || name.startsWith(MANAGER));
    return manager.subresource().isEmpty() && (name.startsWith("kubectl") || earlierSelf);
  }

  private static boolean asksToMerge(JsonNode object) {
    return Stream.of("labels", "annotations")
        .map(map -> object.path("metadata").path(map).path(POLICY).asText())
        .anyMatch("merge"::equalsIgnoreCase);
  }
}
