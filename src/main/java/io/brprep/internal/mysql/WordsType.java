package io.brprep.internal.mysql;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import io.brprep.internal.core.Spelling;
import io.brprep.internal.core.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Values made of fixed words. Case does not matter, and the beginning of a word stands for it if no
 * other word begins so.
 */
sealed interface WordsType extends OptionType {
  List<String> words();

  /** One word, or its number. */
  record OneOf(List<String> words) implements WordsType {
    @Override
    public Reading read(String argument) {
      Optional<String> word = find(argument, words);
      Long index = Longs.tryParse(argument);
      if (word.isEmpty() && index != null && index >= 0 && index < words.size()) {
        word = Optional.of(words.get(index.intValue()));
      }
      return word.isPresent() ? new Reading.Meant(word.get()) : notAmong(argument, words);
    }
  }

  /** Words parted by commas, or a number with a bit for each. */
  record SomeOf(List<String> words) implements WordsType {
    @Override
    public Reading read(String argument) {
      Long bits = argument.isEmpty() ? Long.valueOf(0) : Longs.tryParse(argument);
      if (bits != null && bits >= 0 && bits >> words.size() == 0) {
        return new Reading.Meant(argument);
      }
      List<String> chosen = new ArrayList<>();
      for (String item : Splitter.on(',').split(argument)) {
        Optional<String> word = find(item, words);
        if (word.isEmpty()) {
          return notAmong(item, words);
        }
        chosen.add(word.get());
      }
      return new Reading.Meant(String.join(",", chosen));
    }
  }

  /** Items such as {@code mrr=off}, parted by commas. */
  record Switches(List<String> words) implements WordsType {
    private static final String DEFAULT = "default";
    private static final List<String> STATES = List.of("off", "on", DEFAULT);

    @Override
    public Reading read(String argument) {
      if (argument.isEmpty()) {
        return new Reading.Meant(argument);
      }
      Set<String> seen = new HashSet<>();
      for (String item : Splitter.on(',').split(argument)) {
        List<String> sides = Splitter.on('=').limit(2).splitToList(item);
        Optional<String> word = find(sides.get(0), sides.size() == 1 ? List.of(DEFAULT) : words);
        if (word.isEmpty() && sides.size() == 2) {
          return notAmong(sides.get(0), words);
        }
        if (word.isEmpty() || (sides.size() == 2 && find(sides.get(1), STATES).isEmpty())) {
          return new Reading.Invalid("each item is NAME=on, NAME=off or NAME=default");
        }
        if (!seen.add(word.get())) {
          return new Reading.Invalid(word.get() + " is named twice");
        }
      }
      return new Reading.Meant(argument);
    }
  }

  private static Optional<String> find(String typed, List<String> words) {
    String unpadded = CharMatcher.is(' ').trimTrailingFrom(typed);
    List<String> begun =
        words.stream()
            .filter(word -> word.regionMatches(true, 0, typed, 0, typed.length()))
            .toList();
    return words.stream()
        .filter(unpadded::equalsIgnoreCase)
        .findFirst()
        .or(
            () ->
                begun.size() == 1 && !typed.isEmpty()
                    ? Optional.of(begun.get(0))
                    : Optional.empty());
  }

  private static Reading notAmong(String typed, List<String> words) {
    if (typed.isEmpty()) {
      return new Reading.Invalid("it has a comma too many");
    }
    if (typed.startsWith(" ")) {
      return new Reading.Invalid("it takes no space after a comma");
    }
    Optional<String> meant = Spelling.nearest(typed, words, 2);
    String refused = "it does not know " + Words.abridge(typed);
    if (meant.isPresent() && typed.length() > 4) {
      return new Reading.Invalid(refused + Spelling.hint(meant));
    }
    return new Reading.Invalid(words.size() > 8 ? refused : "it takes " + String.join(", ", words));
  }
}
