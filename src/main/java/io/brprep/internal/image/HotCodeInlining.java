package io.brprep.internal.image;

import java.util.Collection;
import java.util.List;
import org.graalvm.nativeimage.hosted.Feature;

/**
 * Confines inlining to the code that runs for each file or object. The build inlines generously,
 * which makes that code a quarter faster and would double the size of all the rest.
 *
 * <p>GraalVM has no option for this. Its builder needs a newer JDK than the one that compiles this
 * class, so it is reached by reflection; if a later release moves these members, the build fails.
 */
public final class HotCodeInlining implements Feature {
  private static final List<String> HOT =
      List.of(
          "io.brprep.internal.admission.",
          "io.brprep.internal.change.",
          "io.brprep.internal.check.",
          "io.brprep.internal.cluster.",
          "io.brprep.internal.core.",
          "io.brprep.internal.decode.",
          "io.brprep.internal.document.",
          "io.brprep.internal.generation.",
          "io.brprep.internal.input.",
          "io.brprep.internal.model.",
          "io.brprep.internal.preflight.",
          "io.brprep.internal.rollout.",
          "io.brprep.internal.schema.",
          "org.yaml.snakeyaml.",
          "com.fasterxml.jackson.core.json.",
          "com.fasterxml.jackson.core.sym.",
          "com.fasterxml.jackson.databind.JsonNode.",
          "com.fasterxml.jackson.databind.node.",
          "com.google.common.base.",
          "com.oracle.svm.core.",
          "java.lang.",
          "java.util.",
          "jdk.internal.util.");

  @Override
  public void beforeCompilation(BeforeCompilationAccess access) {
    try {
      for (Object method : (Collection<?>) call(access, "getMethods")) {
        var name = (String) call(method, "getQualifiedName");
        if (HOT.stream().noneMatch(name::startsWith)) {
          Object compilation = method.getClass().getField("compilationInfo").get(method);
          call(compilation, "setTrivialInliningDisabled");
        }
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this GraalVM's builder is not that of release 25", e);
    }
  }

  private static Object call(Object target, String method) throws ReflectiveOperationException {
    return target.getClass().getMethod(method).invoke(target);
  }
}
