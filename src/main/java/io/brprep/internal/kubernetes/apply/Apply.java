package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.apply.ApplyMethod.Basis;
import io.brprep.internal.kubernetes.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Works out what delivering a file stores.
 *
 * <ol>
 *   <li>The flags name the tool, or else the stored object's signs name one or several.
 *   <li>Each {@link Delivery} says what it may store, and what its annotations make of that.
 *   <li>{@link WorstCase} chooses among the outcomes.
 * </ol>
 */
public final class Apply {
  private final Submission submission;

  private Apply(Submission submission) {
    this.submission = submission;
  }

  /**
   * The result of applying the file.
   *
   * @throws UnusableException if a client-side apply meets a damaged last-applied annotation
   */
  public static <E> Applied of(JsonNode file, Target target, ApplyFlags flags, Scale<E> scale) {
    JsonNode stored = target.stored().orElse(MissingNode.getInstance());
    var submission = new Submission(file, target, ManagedFields.ifReadable(stored));
    var apply = new Apply(submission);
    try {
      return WorstCase.of(apply.withSettings(apply.outcomes(flags), flags), submission, scale);
    } catch (CannotMergeException e) {
      List<Tool> tools =
          flags instanceof ApplyFlags.By given
              ? List.of(given.tool())
              : Stream.of(Tool.values())
                  .filter(tool -> Deliveries.of(tool).isAddressed(submission))
                  .toList();
      Applied whole = submission.whole(ApplyMethod.whole(Basis.FALLBACK));
      return WorstCase.of(apply.withSettings(apply.steered(whole, tools), flags), submission, scale)
          .with(e.gap());
    }
  }

  private List<Outcome> outcomes(ApplyFlags flags) throws CannotMergeException {
    if (flags instanceof ApplyFlags.ClientSide) {
      ApplyMethod method = ApplyMethod.clientSide(Basis.FLAG).by(Tool.KUBECTL);
      Optional<JsonNode> lastApplied = ClientSideApply.lastApplied(submission.stored());
      return List.of(Outcome.likeliest(submission.threeWay(method, lastApplied)));
    }
    if (flags instanceof ApplyFlags.ServerSide given) {
      ApplyMethod method = ApplyMethod.serverSide(Basis.FLAG, given.fieldManager(), given.force());
      // With a tool's own manager, the flags describe that tool, so its annotations count.
      return steered(
          submission.serverSide(method).throughKubectl(),
          Deliveries.applyingAs(given.fieldManager()).stream().toList());
    }
    // What follows rests on the owners, so a record of them that cannot be read is a gap.
    ManagedFields.of(submission.stored());
    return flags instanceof ApplyFlags.By given
        ? outcomesOf(Deliveries.of(given.tool()), Basis.NAMED_TOOL)
        : outcomesBySigns();
  }

  /** Adds what each Application or Kustomization in the input would make of the likeliest. */
  private List<Outcome> withSettings(List<Outcome> outcomes, ApplyFlags flags) {
    Applied likeliest = outcomes.get(0).applied();
    if (submission.target().stored().isEmpty()
        || likeliest.recreation().isPresent()
        || likeliest.passOver().isPresent()) {
      return outcomes;
    }
    Stream<Outcome> more =
        submission.target().settings().stream()
            .filter(each -> !(flags instanceof ApplyFlags.By given) || given.tool() == each.tool())
            .map(each -> each.outcome(submission, likeliest));
    return Stream.concat(outcomes.stream(), more).toList();
  }

  private List<Outcome> outcomesBySigns() throws CannotMergeException {
    List<Delivery> deliveries = new ArrayList<>(Deliveries.withSigns(submission));
    List<Tool> addressed = Deliveries.onlyAddressed(submission);
    if (deliveries.isEmpty()) {
      return steered(withoutSigns(), addressed);
    }
    addressed.forEach(tool -> deliveries.add(Deliveries.of(tool)));
    List<Outcome> outcomes = new ArrayList<>();
    for (Delivery delivery : deliveries) {
      try {
        outcomes.addAll(outcomesOf(delivery, Basis.SIGNS));
      } catch (UnusableException damagedAnnotation) {
        // It stops this tool from storing anything, which matters only if the tool is the
        // likeliest.
        if (outcomes.isEmpty()) {
          throw damagedAnnotation;
        }
      }
    }
    return outcomes;
  }

  private List<Outcome> outcomesOf(Delivery delivery, Basis basis) throws CannotMergeException {
    return delivery.outcomes(submission, basis).stream()
        .flatMap(outcome -> delivery.steered(submission, outcome).stream())
        .toList();
  }

  /** What the annotations of each tool make of an update; without a tool, the update itself. */
  private List<Outcome> steered(Applied update, List<Tool> tools) {
    if (tools.isEmpty()) {
      return List.of(Outcome.likeliest(update));
    }
    return tools.stream()
        .flatMap(
            tool ->
                Deliveries.of(tool)
                    .steered(submission, Outcome.likeliest(update.by(tool)))
                    .stream())
        .toList();
  }

  private Applied withoutSigns() {
    Target target = submission.target();
    return target.live() && lacksRequired(target.schema(), submission.file(), submission.stored())
        ? submission.threeWay(ApplyMethod.clientSide(Basis.PARTIAL_FILE), Optional.empty())
        : submission.whole(ApplyMethod.whole(Basis.NO_SIGN));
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
}
