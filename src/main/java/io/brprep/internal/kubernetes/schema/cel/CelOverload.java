package io.brprep.internal.kubernetes.schema.cel;

import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypes;
import dev.cel.common.types.SimpleType;
import dev.cel.runtime.CelFunctionBinding;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** One signature of a function that brprep adds to CEL: for the compiler, and for the runtime. */
record CelOverload(CelFunctionDecl declaration, CelFunctionBinding binding) {
  static final Parameter<String> TEXT = new Parameter<>(SimpleType.STRING, String.class);
  static final Parameter<Long> INT = new Parameter<>(SimpleType.INT, Long.class);

  /** A CEL type, and the class of its values. */
  record Parameter<T>(CelType type, Class<T> values) {}

  /** Called as {@code name(a)}. */
  static <A> CelOverload global(
      String name, Parameter<A> a, CelType result, Function<A, Object> body) {
    return of(name, false, List.of(a), result, args -> body.apply(a.values().cast(args[0])));
  }

  /** Called as {@code a.name()}. */
  static <A> CelOverload member(
      String name, Parameter<A> a, CelType result, Function<A, Object> body) {
    return of(name, true, List.of(a), result, args -> body.apply(a.values().cast(args[0])));
  }

  /** Called as {@code a.name(b)}. */
  static <A, B> CelOverload member(
      String name, Parameter<A> a, Parameter<B> b, CelType result, BiFunction<A, B, Object> body) {
    return of(
        name,
        true,
        List.of(a, b),
        result,
        args -> body.apply(a.values().cast(args[0]), b.values().cast(args[1])));
  }

  @SuppressWarnings("Immutable") // the bodies are pure, which their type cannot say
  static CelOverload of(
      String name,
      boolean member,
      List<Parameter<?>> parameters,
      CelType result,
      Function<Object[], Object> body) {
    List<CelType> types = parameters.stream().map(Parameter::type).toList();
    String id = (member ? "." : "") + name + types.stream().map(CelTypes::format).toList();
    return new CelOverload(
        CelFunctionDecl.newFunctionDeclaration(
            name,
            member
                ? CelOverloadDecl.newMemberOverload(id, result, types)
                : CelOverloadDecl.newGlobalOverload(id, result, types)),
        CelFunctionBinding.from(
            id, parameters.stream().<Class<?>>map(Parameter::values).toList(), body::apply));
  }
}
