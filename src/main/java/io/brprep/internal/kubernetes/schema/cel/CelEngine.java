package io.brprep.internal.kubernetes.schema.cel;

import com.google.common.base.Throwables;
import dev.cel.common.CelErrorCode;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.OptionalType;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.cel.runtime.CelStandardFunctions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** CEL as the API server sets it up. This class is not loaded until a rule applies. */
final class CelEngine {
  /** The server's cost limit stops a rule before this many steps. */
  private static final int MAX_ITERATIONS = 1_000_000;

  /** The errors that come from the data, and not from a difference between implementations. */
  private static final Set<CelErrorCode> DATA_ERRORS =
      Set.of(
          CelErrorCode.ATTRIBUTE_NOT_FOUND,
          CelErrorCode.BAD_FORMAT,
          CelErrorCode.DIVIDE_BY_ZERO,
          CelErrorCode.INDEX_OUT_OF_BOUNDS,
          CelErrorCode.NUMERIC_OVERFLOW);

  private static final CelOptions OPTIONS =
      CelOptions.current()
          .enablePrattParser(true)
          .enableHeterogeneousNumericComparisons(true)
          .comprehensionMaxIterations(MAX_ITERATIONS)
          .build();

  private static final List<CelOverload> KUBERNETES =
      Stream.of(
              QuantityFunctions.overloads(), ListFunctions.overloads(), RegexFunctions.overloads())
          .flatMap(List::stream)
          .toList();

  // The newer runtime copies each list and map that it meets, which loses what the schema says of
  // their order and reads values that no rule asks for.
  @SuppressWarnings("deprecation")
  private static final CelRuntime RUNTIME =
      CelRuntimeFactory.legacyCelRuntimeBuilder()
          .setOptions(OPTIONS)
          .setStandardEnvironmentEnabled(false)
          .setStandardFunctions(
              CelStandardFunctions.newBuilder()
                  .filterFunctions((function, overload) -> StandardFunctions.isAsInGo(overload))
                  .build())
          .addLibraries(
              CelExtensions.optional(),
              CelExtensions.strings(),
              CelExtensions.sets(),
              CelExtensions.lists(),
              CelExtensions.comprehensions())
          .addFunctionBindings(StandardFunctions.replacements(OPTIONS))
          .addFunctionBindings(KUBERNETES.stream().map(CelOverload::binding).toList())
          .build();

  private CelEngine() {}

  /** An expression that does not compile is one that is always unsupported. */
  static Expression compile(String source, CelTypes types, boolean optionalOldSelf) {
    try {
      CelRuntime.Program program =
          RUNTIME.createProgram(compiler(types, optionalOldSelf).compile(source).getAst());
      return variables -> evaluate(program, variables);
    } catch (CelValidationException e) {
      String why = e.getErrors().get(0).getMessage().replace(" (in container '')", "");
      return variables -> new Expression.Unsupported(why);
    } catch (CelEvaluationException e) {
      return variables -> new Expression.Unsupported(reason(e));
    }
  }

  private static CelCompiler compiler(CelTypes types, boolean optionalOldSelf) {
    return CelCompilerFactory.standardCelCompilerBuilder()
        .setOptions(OPTIONS)
        .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
        .addLibraries(
            CelExtensions.optional(),
            CelExtensions.strings(),
            CelExtensions.sets(),
            CelExtensions.lists(),
            CelExtensions.comprehensions())
        .addFunctionDeclarations(KUBERNETES.stream().map(CelOverload::declaration).toList())
        .setTypeProvider(types)
        .addVar("self", types.self())
        .addVar("oldSelf", optionalOldSelf ? OptionalType.create(types.self()) : types.self())
        .build();
  }

  private static Expression.Outcome evaluate(
      CelRuntime.Program program, Map<String, Object> variables) {
    try {
      return new Expression.Value(program.eval(variables));
    } catch (CelEvaluationException e) {
      if (Throwables.getRootCause(e) instanceof EvaluationException own) {
        return own.outcome();
      }
      return DATA_ERRORS.contains(e.getErrorCode())
          ? new Expression.Failed(reason(e))
          : new Expression.Unsupported(reason(e));
    }
  }

  private static String reason(CelEvaluationException e) {
    return String.valueOf(e.getMessage()).replaceFirst("^evaluation error[^ ]*( at \\S+)? ", "");
  }
}
