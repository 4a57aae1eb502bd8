package io.brprep.internal.kubernetes.apply;

import io.brprep.internal.core.Words;
import java.util.Optional;

/** Says how a file is taken to be applied. */
public final class ApplyWords {
  private ApplyWords() {}

  /** Such as {@code server-side, by gitops, forced (that manager applies the stored group)}. */
  public static String of(ApplyMethod method) {
    return Words.id(method.mode())
        + method.fieldManager().map(manager -> ", by " + Words.abridge(manager)).orElse("")
        + (method.forced() ? ", forced" : "")
        + " ("
        + reason(method)
        + ")";
  }

  private static String reason(ApplyMethod method) {
    Optional<String> tool = method.tool().map(Tool::label);
    return switch (method.basis()) {
      case FLAG -> "as the flags say";
      case NAMED_TOOL -> "as " + tool.orElseThrow() + " applies it";
      case SIGNS ->
          tool.map(name -> "there are signs of " + name)
              .orElse("that manager applies the stored group");
      case ANNOTATION -> "the stored group has kubectl's last-applied annotation";
      case PARTIAL_FILE -> "the file lacks required fields that the stored group has";
      case NO_SIGN ->
          tool.map(name -> "an annotation is for " + name)
              .orElse("there is no sign of an earlier apply");
      case OTHER_GENERATION -> "the stored group is of another generation";
      case FALLBACK -> "a server-side merge could not be worked out";
    };
  }
}
