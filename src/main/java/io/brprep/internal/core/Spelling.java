package io.brprep.internal.core;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the word that a misspelt one was meant to be. */
public final class Spelling {
  private Spelling() {}

  /** The closest known word, if it is close enough to be a slip of the fingers. */
  public static Optional<String> nearest(String typed, Collection<String> known) {
    return nearest(typed, known, typed.length() < 8 ? 2 : 3);
  }

  /** The end of a message about a word that is not known: what was meant, or nothing. */
  public static String hint(String typed, Collection<String> known) {
    return hint(nearest(typed, known));
  }

  public static String hint(Optional<String> meant) {
    return meant.map(word -> "; " + didYouMean(word)).orElse("");
  }

  /** The same, with other help where no word is close. */
  public static String hintOr(String typed, Collection<String> known, String help) {
    return "; " + nearest(typed, known).map(Spelling::didYouMean).orElse(help);
  }

  public static String didYouMean(String meant) {
    return "did you mean " + meant + "?";
  }

  /** The first of the closest known words within {@code maxEdits}, ignoring case. */
  public static Optional<String> nearest(String typed, Collection<String> known, int maxEdits) {
    if (known.contains(typed)) {
      return Optional.of(typed);
    }
    var distance = new LevenshteinDistance(maxEdits);
    String folded = typed.toLowerCase(Locale.ROOT);
    Optional<String> best = Optional.empty();
    int fewest = maxEdits + 1;
    for (String word : known) {
      int edits = distance.apply(folded, word.toLowerCase(Locale.ROOT));
      if (edits >= 0 && edits < fewest) {
        fewest = edits;
        best = Optional.of(word);
      }
    }
    return best;
  }
}
