package io.brprep.internal.kubernetes.schema.cel;

import com.google.common.collect.Streams;
import dev.cel.common.CelOptions;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelFunctionOverload;
import dev.cel.runtime.RuntimeEquality;
import dev.cel.runtime.RuntimeHelpers;
import dev.cel.runtime.standard.AddOperator.AddOverload;
import dev.cel.runtime.standard.CelStandardOverload;
import dev.cel.runtime.standard.DurationFunction.DurationOverload;
import dev.cel.runtime.standard.EqualsOperator.EqualsOverload;
import dev.cel.runtime.standard.GetMillisecondsFunction.GetMillisecondsOverload;
import dev.cel.runtime.standard.InOperator.InOverload;
import dev.cel.runtime.standard.NotEqualsOperator.NotEqualsOverload;
import dev.cel.runtime.standard.StringFunction.StringOverload;
import io.brprep.internal.kubernetes.values.GoDuration;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where CEL's standard functions differ between this library and the API server. */
final class StandardFunctions {
  private static final Set<CelStandardOverload> REPLACED =
      Set.of(
          EqualsOverload.EQUALS,
          NotEqualsOverload.NOT_EQUALS,
          InOverload.IN_LIST,
          AddOverload.ADD_LIST,
          DurationOverload.STRING_TO_DURATION);

  /** Go gives these other results, so a rule that calls one is skipped. */
  private static final Set<CelStandardOverload> WITHHELD =
      Set.of(
          StringOverload.DOUBLE_TO_STRING,
          StringOverload.DURATION_TO_STRING,
          StringOverload.TIMESTAMP_TO_STRING,
          GetMillisecondsOverload.DURATION_TO_MILLISECONDS);

  private StandardFunctions() {}

  static boolean isAsInGo(CelStandardOverload overload) {
    return !REPLACED.contains(overload) && !WITHHELD.contains(overload);
  }

  static List<CelFunctionBinding> replacements(CelOptions options) {
    // The library's own concatenation keeps map and filter linear.
    CelFunctionOverload concatenate =
        AddOverload.ADD_LIST
            .newFunctionBinding(options, RuntimeEquality.create(RuntimeHelpers.create(), options))
            .getDefinition();
    return List.of(
        CelFunctionBinding.from("equals", Object.class, Object.class, StandardFunctions::equal),
        CelFunctionBinding.from("not_equals", Object.class, Object.class, (a, b) -> !equal(a, b)),
        CelFunctionBinding.from("in_list", Object.class, List.class, StandardFunctions::isIn),
        CelFunctionBinding.from(
            "add_list",
            List.of(List.class, List.class),
            args ->
                args[0] instanceof UnorderedList left
                    ? left.merge((List<?>) args[1])
                    : concatenate.apply(args)),
        CelFunctionBinding.from("string_to_duration", String.class, StandardFunctions::duration));
  }

  /** As on the server, the left list decides whether order counts. */
  static boolean equal(Object left, Object right) {
    if (left instanceof List<?> one && right instanceof List<?> other) {
      return one.size() == other.size()
          && (one instanceof UnorderedList unordered
              ? unordered.holdsAll(other, StandardFunctions::equal)
              : Streams.zip(one.stream(), other.stream(), StandardFunctions::equal)
                  .allMatch(same -> same));
    }
    if (left instanceof Map<?, ?> one && right instanceof Map<?, ?> other) {
      return one.size() == other.size()
          && one.entrySet().stream()
              .allMatch(
                  entry ->
                      equal(
                          Optional.of(entry.getValue()),
                          Optional.ofNullable(other.get(entry.getKey()))));
    }
    if (left instanceof Optional<?> one && right instanceof Optional<?> other) {
      return one.map(value -> other.filter(twin -> equal(value, twin)).isPresent())
          .orElse(other.isEmpty());
    }
    if (left instanceof Number one && right instanceof Number other) {
      return one.doubleValue() == other.doubleValue() && one.longValue() == other.longValue();
    }
    return left.equals(right);
  }

  private static boolean isIn(Object wanted, List<?> list) {
    return list.stream().anyMatch(item -> equal(item, wanted));
  }

  private static Duration duration(String text) {
    return GoDuration.parse(text).orElseThrow(() -> EvaluationException.isNot(text, "a duration"));
  }
}
