package io.brprep.internal.bloodraven.group.decode;

import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import java.util.List;

/**
 * Finds the words in a group's status that brprep does not know. A later operator may mean any
 * trouble by one, so nothing that rests on the status is certain.
 */
public final class UnknownStates {
  private UnknownStates() {}

  public static List<Gap> in(Cursor status) {
    return StatusWords.unrecognised(status).stream()
        .map(
            word ->
                new Gap(
                    Gap.Cause.FAILED,
                    "status." + word.path(),
                    "brprep does not know the value " + Words.quote(word.value())))
        .toList();
  }
}
