package io.brprep.internal.kubernetes.apply;

import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;

/** Something keeps brprep from working out a server-side apply. */
final class CannotMergeException extends Exception {
  private static final long serialVersionUID = 1L;

  private final String place;

  CannotMergeException(FieldPath place, String why) {
    super(why);
    this.place = place.toString();
  }

  Gap gap() {
    return new Gap(Gap.Cause.FAILED, place, "the file was compared whole, because " + getMessage());
  }
}
