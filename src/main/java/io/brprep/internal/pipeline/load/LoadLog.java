package io.brprep.internal.pipeline.load;

import static java.util.Objects.requireNonNull;

import io.brprep.internal.assess.result.Leftovers;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UncheckedTopic;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.apply.Directive;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.OutOfScope;
import io.brprep.internal.source.files.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What loading comes across besides groups, in its order. */
public final class LoadLog {
  private final List<Unchecked> unchecked = new ArrayList<>();
  private final List<OutOfScope> outOfScope = new ArrayList<>();
  private final List<Report.Failure> errors = new ArrayList<>();
  private final List<Leftovers.Kept> kept = new ArrayList<>();
  private int unpruned;

  void skip(Unchecked entry) {
    unchecked.add(entry);
  }

  /** Adds what goes unchecked because these inputs are not rendered. */
  void skipsOf(List<Input> inputs) {
    inputs.forEach(input -> input.unchecked().ifPresent(unchecked::add));
  }

  void passOver(List<OutOfScope> others) {
    outOfScope.addAll(others);
  }

  void fail(String source, UnusableException cause) {
    errors.add(new Report.Failure(source, requireNonNull(cause.getMessage())));
  }

  void leaveUnpruned(int groups) {
    unpruned += groups;
  }

  void keep(ObjectId group, Directive cause) {
    kept.add(new Leftovers.Kept(group, cause));
  }

  /** A run that finds no group has checked nothing, which is an error. */
  void requireSome(List<?> groups, String source, String where) {
    if (groups.isEmpty() && kept.isEmpty() && errors.isEmpty()) {
      errors.add(new Report.Failure(source, "no " + GroupKind.KIND + " found in " + where));
    }
  }

  /** Whether every input was read. */
  boolean isWhole() {
    return errors.isEmpty();
  }

  /** The SKIPs that belong to no group, with those marked that the user waives. */
  public List<Unchecked> unchecked(Set<String> ignored) {
    return unchecked.stream().map(entry -> entry.waivedIf(ignored.contains(entry.id()))).toList();
  }

  /** What a gate must know that the run has not seen: its own SKIPs, and its errors. */
  public List<Unchecked> unseen() {
    return Stream.concat(
            unchecked.stream(),
            errors.stream()
                .map(
                    error ->
                        new Unchecked(
                            UncheckedTopic.INPUT.id(), Gap.Cause.FAILED, error.message())))
        .toList();
  }

  public List<OutOfScope> outOfScope() {
    return List.copyOf(outOfScope);
  }

  public List<Report.Failure> errors() {
    return List.copyOf(errors);
  }

  public Leftovers leftovers() {
    return new Leftovers(unpruned, List.copyOf(kept));
  }
}
