package io.brprep.internal.cli;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Flags that a {@link Mode} takes, and how they depend on each other. */
sealed interface FlagGroup {
  /** Every flag that some call may use. */
  Set<String> listed();

  /** The flags that have an effect in a call with the given ones. */
  Set<String> usedWith(Set<String> given);

  static FlagGroup flags(String... names) {
    return new Flat(ImmutableSet.copyOf(names));
  }

  static FlagGroup allOf(FlagGroup... parts) {
    return new AllOf(List.of(parts));
  }

  /** Alternatives: the first that the call uses shuts the others out. */
  static FlagGroup oneOf(FlagGroup... alternatives) {
    return new OneOf(List.of(alternatives));
  }

  /** This group, in a call that has any of the named flags. */
  default FlagGroup onlyWith(String... needed) {
    return new Dependent(this, Set.of(needed));
  }

  record Flat(Set<String> listed) implements FlagGroup {
    @Override
    public Set<String> usedWith(Set<String> given) {
      return Sets.intersection(given, listed);
    }
  }

  record AllOf(List<FlagGroup> parts) implements FlagGroup {
    @Override
    public Set<String> listed() {
      return listedBy(parts);
    }

    @Override
    public Set<String> usedWith(Set<String> given) {
      return parts.stream()
          .flatMap(part -> part.usedWith(given).stream())
          .collect(toImmutableSet());
    }
  }

  record OneOf(List<FlagGroup> alternatives) implements FlagGroup {
    @Override
    public Set<String> listed() {
      return listedBy(alternatives);
    }

    @Override
    public Set<String> usedWith(Set<String> given) {
      for (FlagGroup alternative : alternatives) {
        Set<String> used = alternative.usedWith(given);
        if (!used.isEmpty()) {
          return used;
        }
      }
      return Set.of();
    }
  }

  record Dependent(FlagGroup group, Set<String> needsAnyOf) implements FlagGroup {
    @Override
    public Set<String> listed() {
      return group.listed();
    }

    @Override
    public Set<String> usedWith(Set<String> given) {
      return Collections.disjoint(given, needsAnyOf) ? Set.of() : group.usedWith(given);
    }
  }

  private static Set<String> listedBy(List<FlagGroup> groups) {
    return groups.stream().flatMap(group -> group.listed().stream()).collect(toImmutableSet());
  }
}
