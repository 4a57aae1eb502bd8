package io.brprep.internal.cli.flags;

import io.brprep.internal.core.Words;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Converts one of a fixed set of words. It also lists them, for the shell's completion. */
abstract class Choice<T> implements ITypeConverter<T>, Iterable<String> {
  private final List<T> values;
  private final Function<T, String> word;

  Choice(List<T> values, Function<T, String> word) {
    this.values = values;
    this.word = word;
  }

  @Override
  public T convert(String given) {
    for (T value : values) {
      if (word.apply(value).equals(given.strip())) {
        return value;
      }
    }
    throw new TypeConversionException(
        "it takes " + String.join(", ", this) + ", not " + Words.quote(given));
  }

  @Override
  public Iterator<String> iterator() {
    return values.stream().map(word).iterator();
  }
}
