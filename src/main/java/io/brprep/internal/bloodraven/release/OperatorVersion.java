package io.brprep.internal.bloodraven.release;

import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One release of the operator, down to its patch number. */
public record OperatorVersion(int major, int minor, int patch)
    implements Comparable<OperatorVersion> {
  private static final Pattern FORM =
      Pattern.compile("v?(\\d{1,4})\\.(\\d{1,4})(?:\\.(\\d{1,4}))?");
  private static final Comparator<OperatorVersion> ORDER =
      Comparator.comparingInt(OperatorVersion::major)
          .thenComparingInt(OperatorVersion::minor)
          .thenComparingInt(OperatorVersion::patch);
  private static final OperatorVersion OLDEST_KNOWN = new OperatorVersion(1, 6, 0);
  private static final OperatorVersion NEW_FIELDS = new OperatorVersion(1, 7, 0);
  private static final OperatorVersion NEW_LAUNCHER = new OperatorVersion(1, 8, 0);
  private static final OperatorVersion NEWEST_KNOWN = new OperatorVersion(1, 8, 2);

  /** Reads {@code 1.8.2} or {@code v1.8.2}. Without a patch number, {@code 1.8} is 1.8.0. */
  public static Optional<OperatorVersion> parse(String text) {
    Matcher version = FORM.matcher(text);
    if (!version.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        new OperatorVersion(
            Integer.parseInt(version.group(1)),
            Integer.parseInt(version.group(2)),
            version.group(3) == null ? 0 : Integer.parseInt(version.group(3))));
  }

  public Generation generation() {
    return compareTo(NEW_FIELDS) < 0 ? Generation.V1_6 : Generation.V1_8;
  }

  /** Whether it starts mysqld in the way that 1.8.0 introduced, which is part of every pod. */
  public boolean hasNewLauncher() {
    return compareTo(NEW_LAUNCHER) >= 0;
  }

  /** Whether brprep knows which pods it renders differently from the other known releases. */
  public boolean isKnown() {
    return compareTo(OLDEST_KNOWN) >= 0 && compareTo(NEWEST_KNOWN) <= 0;
  }

  @Override
  public int compareTo(OperatorVersion other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return major + "." + minor + "." + patch;
  }
}
