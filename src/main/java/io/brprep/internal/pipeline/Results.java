package io.brprep.internal.pipeline;

import static java.util.Objects.requireNonNull;

import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.OutOfScope;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.core.AllCores;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UncheckedTopic;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.source.files.Contents;
import io.brprep.internal.source.files.Input;
import io.brprep.internal.source.files.KubernetesObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Gathers what a run's inputs gave, in their order. */
final class Results<T> {
  private final List<T> groups = new ArrayList<>();
  private final List<Unchecked> unchecked = new ArrayList<>();
  private final List<OutOfScope> others = new ArrayList<>();
  private final List<KubernetesObject> kept = new ArrayList<>();
  private final List<Report.Failure> errors = new ArrayList<>();

  /** The results of one input, which is read whole or not at all. */
  private static <T> Results<T> of(
      Input input, Function<KubernetesObject, T> each, Predicate<KubernetesObject> keep) {
    var results = new Results<T>();
    try {
      Contents<T> contents = Contents.of(input, each, keep);
      results.groups.addAll(contents.groups());
      results.others.addAll(contents.others());
      results.kept.addAll(contents.kept());
    } catch (UnusableException e) {
      results.fail(input.name(), e);
    }
    return results;
  }

  /** Reads the inputs on all cores, and holds on to those other objects that are to be kept. */
  static <T> Results<T> ofAll(
      List<Input> inputs,
      BiFunction<Input, KubernetesObject, T> each,
      Predicate<KubernetesObject> keep) {
    var all = new Results<T>();
    all.noteSkipsOf(inputs);
    for (Results<T> one :
        AllCores.map(inputs, input -> of(input, group -> each.apply(input, group), keep))) {
      all.groups.addAll(one.groups);
      all.others.addAll(one.others);
      all.kept.addAll(one.kept);
      all.errors.addAll(one.errors);
    }
    return all;
  }

  /** What a gate must know that the run has not seen: its own SKIPs, and its errors. */
  List<Unchecked> unseen() {
    return Stream.concat(
            unchecked.stream(),
            errors.stream()
                .map(
                    error ->
                        new Unchecked(
                            UncheckedTopic.INPUT.id(), Gap.Cause.FAILED, error.message())))
        .toList();
  }

  /** Adds what goes unchecked by reading these inputs as they lie. */
  void noteSkipsOf(List<Input> inputs) {
    inputs.forEach(input -> input.unchecked().ifPresent(unchecked::add));
  }

  void note(Unchecked skip) {
    unchecked.add(skip);
  }

  List<KubernetesObject> kept() {
    return kept;
  }

  List<T> groups() {
    return groups;
  }

  /** Whether every input was read. */
  boolean isWhole() {
    return errors.isEmpty();
  }

  void fail(String source, UnusableException cause) {
    errors.add(new Report.Failure(source, requireNonNull(cause.getMessage())));
  }

  /** A run that finds no group has checked nothing, which is an error. */
  Report report(
      Optional<ClusterOrigin> cluster, List<GroupResult> reports, String source, String where) {
    if (reports.isEmpty() && errors.isEmpty()) {
      errors.add(new Report.Failure(source, "no " + GroupKind.KIND + " found in " + where));
    }
    return new Report(cluster, reports, unchecked, others, errors);
  }
}
