package io.brprep.internal.assess.proposal;

import io.brprep.internal.core.Withheld;
import java.util.Optional;

/**
 * Where a group was read.
 *
 * @param name the path as the user gave it, {@code -} for standard input, or {@code cluster}
 * @param scope the file or folder in which no other group may have its name
 * @param withheld the values of the group that the source does not give
 */
public record Source(String name, boolean isFile, Optional<String> scope, Withheld withheld) {
  public static final Source CLUSTER =
      new Source("cluster", false, Optional.empty(), Withheld.NOTHING);

  public static Source file(String path) {
    return new Source(path, true, Optional.of(path), Withheld.NOTHING);
  }

  public Source within(Optional<String> other) {
    return new Source(name, isFile, other, withheld);
  }

  public Source withholding(Withheld values) {
    return new Source(name, isFile, scope, values);
  }
}
