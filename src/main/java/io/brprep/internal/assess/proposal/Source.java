package io.brprep.internal.assess.proposal;

import java.util.Optional;

/**
 * Where a group was read.
 *
 * @param name the path as the user gave it, {@code -} for standard input, or {@code cluster}
 * @param scope the file or folder in which no other group may have its name
 */
public record Source(String name, boolean isFile, Optional<String> scope) {
  public static final Source CLUSTER = new Source("cluster", false, Optional.empty());

  public static Source file(String path) {
    return new Source(path, true, Optional.of(path));
  }

  public Source within(Optional<String> other) {
    return new Source(name, isFile, other);
  }
}
