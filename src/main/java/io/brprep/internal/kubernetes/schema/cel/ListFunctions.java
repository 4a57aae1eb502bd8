package io.brprep.internal.kubernetes.schema.cel;

import static io.brprep.internal.kubernetes.schema.cel.CelOverload.INT;
import static io.brprep.internal.kubernetes.schema.cel.CelOverload.TEXT;

import com.google.common.collect.Comparators;
import com.google.common.primitives.UnsignedLong;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.types.TypeParamType;
import io.brprep.internal.kubernetes.schema.cel.CelOverload.Parameter;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Kubernetes' CEL library for lists. */
final class ListFunctions {
  private static final Parameter<Double> DOUBLE = new Parameter<>(SimpleType.DOUBLE, Double.class);
  private static final Parameter<Duration> DURATION =
      new Parameter<>(SimpleType.DURATION, Duration.class);
  private static final Parameter<Object> ITEM =
      new Parameter<>(TypeParamType.create("A"), Object.class);

  private ListFunctions() {}

  static List<CelOverload> overloads() {
    return Stream.of(
            ordering(INT),
            ordering(DOUBLE),
            ordering(DURATION),
            ordering(TEXT),
            ordering(new Parameter<>(SimpleType.BOOL, Boolean.class)),
            ordering(new Parameter<>(SimpleType.UINT, UnsignedLong.class)),
            ordering(new Parameter<>(SimpleType.TIMESTAMP, Instant.class)),
            List.of(
                over("sum", INT, INT.type(), items -> items.reduce(0L, ListFunctions::add)),
                over("sum", DOUBLE, DOUBLE.type(), items -> items.reduce(0.0, Double::sum)),
                over(
                    "sum",
                    DURATION,
                    DURATION.type(),
                    items -> items.reduce(Duration.ZERO, Duration::plus)),
                search("indexOf", places -> places.min().orElse(-1)),
                search("lastIndexOf", places -> places.max().orElse(-1))))
        .flatMap(List::stream)
        .toList();
  }

  private static <T extends Comparable<T>> List<CelOverload> ordering(Parameter<T> item) {
    Comparator<T> order = Comparator.naturalOrder();
    return List.of(
        over(
            "isSorted",
            item,
            SimpleType.BOOL,
            items -> Comparators.isInOrder(items.toList(), order)),
        over("min", item, item.type(), items -> found(items.min(order))),
        over("max", item, item.type(), items -> found(items.max(order))));
  }

  /** A member function of a list of such items. */
  private static <T> CelOverload over(
      String name, Parameter<T> item, CelType result, Function<Stream<T>, Object> body) {
    return CelOverload.of(
        name,
        true,
        List.of(listOf(item)),
        result,
        args -> body.apply(((List<?>) args[0]).stream().map(item.values()::cast)));
  }

  private static CelOverload search(String name, ToIntFunction<IntStream> pick) {
    return CelOverload.of(
        name,
        true,
        List.of(listOf(ITEM), ITEM),
        INT.type(),
        args -> (long) pick.applyAsInt(places((List<?>) args[0], args[1])));
  }

  private static IntStream places(List<?> list, Object wanted) {
    return IntStream.range(0, list.size())
        .filter(index -> StandardFunctions.equal(list.get(index), wanted));
  }

  private static Parameter<?> listOf(Parameter<?> item) {
    return new Parameter<>(ListType.create(item.type()), List.class);
  }

  private static long add(long one, long other) {
    try {
      return Math.addExact(one, other);
    } catch (ArithmeticException e) {
      throw EvaluationException.failed("the sum overflows");
    }
  }

  private static Object found(Optional<?> extreme) {
    return extreme.orElseThrow(() -> EvaluationException.failed("the list is empty"));
  }
}
