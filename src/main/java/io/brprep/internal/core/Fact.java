package io.brprep.internal.core;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Something that brprep either knows or could not find out. There is deliberately no {@code
 * orElse}: whoever needs the value must also say what its absence means.
 */
public sealed interface Fact<T> {
  /** A value that was read. */
  record Known<T>(T value) implements Fact<T> {}

  /** A value that could not be read. */
  record Unknown<T>(Gap gap) implements Fact<T> {}

  static <T> Fact<T> known(T value) {
    return new Known<>(value);
  }

  static <T> Fact<T> unknown(Gap gap) {
    return new Unknown<>(gap);
  }

  /** The values in order, or the first gap. */
  static <T> Fact<List<T>> all(List<Fact<T>> facts) {
    List<T> values = new ArrayList<>();
    for (Fact<T> fact : facts) {
      if (!(fact instanceof Known<T> known)) {
        return fact.map(List::of);
      }
      values.add(known.value);
    }
    return known(values);
  }

  default <R> R fold(Function<? super T, ? extends R> ifKnown, Function<Gap, ? extends R> ifNot) {
    return this instanceof Known<T> known
        ? ifKnown.apply(known.value)
        : ifNot.apply(((Unknown<T>) this).gap);
  }

  default void use(Consumer<? super T> ifKnown, Consumer<Gap> ifNot) {
    if (this instanceof Known<T> known) {
      ifKnown.accept(known.value);
    } else {
      ifNot.accept(((Unknown<T>) this).gap);
    }
  }

  default <R> Fact<R> flatMap(Function<? super T, Fact<R>> next) {
    return fold(next, Fact::unknown);
  }

  default <R> Fact<R> map(Function<? super T, ? extends R> function) {
    return flatMap(value -> known(function.apply(value)));
  }
}
