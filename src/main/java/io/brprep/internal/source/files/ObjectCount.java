package io.brprep.internal.source.files;

import io.brprep.internal.core.UnusableException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Counts the objects in the files of one side of a run. A result is kept for each group, a packed
 * copy of each object that is compared, and a note for every other, so their number has a limit, as
 * their size has. Any thread may count.
 */
public final class ObjectCount {
  static final int MOST_GROUPS = 20_000;
  static final int MOST_COMPARED = 20_000;
  static final int MOST_OTHERS = 200_000;

  private final AtomicInteger groups = new AtomicInteger();
  private final AtomicInteger compared = new AtomicInteger();
  private final AtomicInteger others = new AtomicInteger();

  void add(boolean isGroup) {
    (isGroup ? groups : others).incrementAndGet();
    requireWithinLimits();
  }

  void addCompared() {
    compared.incrementAndGet();
    requireWithinLimits();
  }

  /** Throws an {@link UnusableException} if there are too many. */
  public void requireWithinLimits() {
    if (groups.get() > MOST_GROUPS) {
      throw tooMany(MOST_GROUPS + " groups");
    }
    if (compared.get() > MOST_COMPARED) {
      throw tooMany(MOST_COMPARED + " Secrets and other objects to compare");
    }
    if (others.get() > MOST_OTHERS) {
      throw tooMany(MOST_OTHERS + " objects of other kinds");
    }
  }

  private static UnusableException tooMany(String limit) {
    return new UnusableException(
        "the input has more than the limit of "
            + limit
            + "; check it in parts, or leave some out with --exclude");
  }
}
