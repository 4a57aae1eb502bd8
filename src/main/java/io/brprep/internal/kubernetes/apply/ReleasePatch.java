package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Sets;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.apply.ReleaseOwners.Fate;
import io.brprep.internal.kubernetes.schema.Defaults;
import io.brprep.internal.kubernetes.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What Helm 3's patch may store. The patch holds what differs between the release's last manifest
 * and the file, with lists whole, so a hand edit stays unless the chart changes that same value.
 * The last manifest is in a Secret that brprep does not read. Where the owners of a field do not
 * tell what it said, there are several outcomes.
 */
final class ReleasePatch {
  private static final Gap NO_OWNERS =
      new Gap(
          Gap.Cause.NOT_GIVEN,
          "metadata.managedFields",
          "no hand edit can be found, because --from does not say who owns which field");

  /** More than a spec has fields. A Secret can have any number of keys, each a block. */
  private static final int MOST_BLOCKS = 64;

  private final Submission submission;
  private final Predicate<Manager> isHelm;
  private final ApplyMethod method;
  private final Owned stored;
  private final Shaped file;
  private final Shaped wanted;
  private final ReleaseOwners owners;

  /** A value that may follow the file or stay. */
  private record Doubt(List<String> names, Fate fate) {
    /** The field of the content that it is in. */
    List<String> block() {
      return names.subList(0, Math.min(2, names.size()));
    }
  }

  ReleasePatch(Submission submission, Predicate<Manager> isHelm, ApplyMethod method) {
    Schema schema = submission.target().schema();
    this.submission = submission;
    this.isHelm = isHelm;
    this.method = method;
    this.stored = submission.owned();
    this.file = ObjectSchema.shaped(schema, submission.file());
    this.wanted = ObjectSchema.shaped(schema, Defaults.apply(schema, submission.file()));
    this.owners = ReleaseOwners.of(submission, isHelm, file);
  }

  List<Outcome> outcomes() throws CannotMergeException {
    if (!isInARelease()) {
      // Helm creates the object, or lays the file over it as it takes ownership.
      return List.of(Outcome.likeliest(applied(laidOver(stored.object().value()))));
    }
    if (!submission.managers().isEmpty()) {
      Mergeable.requireOwnable(stored.object(), stored.fieldsOf(anyone -> true), FieldPath.of());
    }
    Set<Doubt> all = new LinkedHashSet<>();
    JsonNode likeliest =
        patched(
            doubt -> {
              all.add(doubt);
              return doubt.fate() == Fate.OVERWRITTEN_IF_CHANGED;
            });
    Set<Doubt> plausible = Sets.filter(all, doubt -> doubt.fate() != Fate.DROPPED_IF_CHARTED);

    Map<JsonNode, Outcome> outcomes = new LinkedHashMap<>();
    outcomes.put(likeliest, Outcome.likeliest(applied(likeliest)));
    addOutcomes(outcomes, plausible, false);
    addOutcomes(outcomes, all, true);
    return List.copyOf(outcomes.values());
  }

  private boolean isInARelease() {
    return submission.followsAFile()
        || submission.storedHas("annotations", HelmAnnotations.RELEASE_NAME)
        || submission.managers().stream().anyMatch(isHelm);
  }

  /**
   * Adds the outcomes in which all of these values follow the file, none does, and all but one
   * block do. The last is the worst where a hand edit that stays makes other edits cost more.
   */
  private void addOutcomes(Map<JsonNode, Outcome> outcomes, Set<Doubt> doubts, boolean farFetched) {
    if (doubts.isEmpty()) {
      return;
    }
    List<Predicate<Doubt>> choices = new ArrayList<>(List.of(doubts::contains, doubt -> false));
    doubts.stream()
        .map(Doubt::block)
        .distinct()
        .limit(MOST_BLOCKS)
        .forEach(
            block -> choices.add(each -> doubts.contains(each) && !each.block().equals(block)));
    List<String> fields = doubts.stream().map(doubt -> String.join(".", doubt.names())).toList();
    var assumption =
        new Outcome.Assumption(
            "what the Helm release's last manifest says of "
                + Words.few(fields)
                + ", which somebody else may have edited",
            "see helm get manifest",
            farFetched);
    for (Predicate<Doubt> followsFile : choices) {
      outcomes.computeIfAbsent(
          patched(followsFile), object -> Outcome.assuming(assumption, applied(object)));
    }
  }

  private JsonNode patched(Predicate<Doubt> followsFile) {
    ObjectNode object = (ObjectNode) laidOver(withoutChartsMetadata());
    for (String name : submission.target().content()) {
      var step = new Step.Field(name);
      JsonNode value =
          patched(
              List.of(name),
              stored.object().part(step),
              file.part(step),
              wanted.part(step),
              owners.below(step),
              followsFile);
      if (value.isMissingNode()) {
        object.remove(name);
      } else {
        object.set(name, value);
      }
    }
    return object;
  }

  /** The new value at one place, or a missing node. */
  private JsonNode patched(
      List<String> names,
      Shaped old,
      Shaped written,
      Shaped defaulted,
      ReleaseOwners here,
      Predicate<Doubt> followsFile) {
    if (old.value().isObject() && written.value().isObject() && old.isGranular()) {
      Map<Step, JsonNode> parts = new LinkedHashMap<>();
      for (Step step : Sets.union(written.parts().keySet(), old.parts().keySet())) {
        var field = (Step.Field) step;
        List<String> below = Stream.concat(names.stream(), Stream.of(field.name())).toList();
        parts.put(
            step,
            patched(
                below,
                old.part(field),
                written.part(field),
                defaulted.part(field),
                here.below(step),
                followsFile));
      }
      parts.values().removeIf(JsonNode::isMissingNode);
      return old.madeOf(parts);
    }
    Fate fate = here.fateOf(old, written, defaulted);
    boolean follows =
        fate == Fate.FOLLOWS_FILE
            || (fate == Fate.OVERWRITTEN_IF_CHANGED && isBuiltInKind())
            || (fate != Fate.STAYS && followsFile.test(new Doubt(names, fate)));
    if (!follows) {
      return old.value();
    }
    return written.value().isNull() ? MissingNode.getInstance() : withoutNulls(written.value());
  }

  /** For Kubernetes' own kinds Helm also reads the stored object, so the file's values win. */
  private boolean isBuiltInKind() {
    return !file.value().path("apiVersion").asText().contains(".");
  }

  /** The stored object, without the labels and annotations that the last manifest had. */
  private JsonNode withoutChartsMetadata() {
    JsonNode copy = stored.object().value().deepCopy();
    for (String map : List.of("labels", "annotations")) {
      if (copy.path("metadata").path(map) instanceof ObjectNode entries) {
        FieldSet charted = owners.chart().below("metadata", map);
        entries.properties().removeIf(entry -> charted.below(entry.getKey()).member());
      }
    }
    return copy;
  }

  private JsonNode laidOver(JsonNode object) {
    return ClientSideApply.merge(MissingNode.getInstance(), file.value(), object);
  }

  private static JsonNode withoutNulls(JsonNode value) {
    return ClientSideApply.merge(MissingNode.getInstance(), value, MissingNode.getInstance());
  }

  private Applied applied(JsonNode object) {
    Target target = submission.target();
    return new Applied(
        method,
        object,
        Refusals.of(method, submission.file(), object, target),
        submission.followsAFile() ? Optional.of(NO_OWNERS) : Optional.empty(),
        HandOwned.leftOut(stored, object, target, isHelm));
  }
}
