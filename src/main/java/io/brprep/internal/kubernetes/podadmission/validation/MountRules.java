package io.brprep.internal.kubernetes.podadmission.validation;

import com.google.common.base.Splitter;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import java.util.List;
import java.util.function.Function;

/** The rules for a container's volumeMounts. */
final class MountRules {
  private static final List<String> JUDGED =
      List.of("name", "mountPath", "readOnly", "subPath", "subPathExpr", "mountPropagation");

  private MountRules() {}

  static void check(Cursor container, Function<String, Fact<Boolean>> hasVolume, Faults faults) {
    List<Cursor> mounts = container.field("volumeMounts").items();
    faults.distinct(mounts.stream().map(mount -> mount.field("mountPath")));
    for (Cursor mount : mounts) {
      faults.knowsOnly(mount, JUDGED);
      checkVolume(mount.field("name"), hasVolume, faults);
      faults.required(mount.field("mountPath"), path -> true, "a path");
      for (String field : List.of("subPath", "subPathExpr")) {
        faults.optional(mount.field(field), MountRules::staysInside, "a relative path without ..");
      }
      if (mount.field("subPath").text().isPresent()
          && mount.field("subPathExpr").text().isPresent()) {
        faults.refuse(mount, "must not have both subPath and subPathExpr");
      }
      Cursor propagation = mount.field("mountPropagation");
      faults.oneOf(propagation, "None", "HostToContainer", "Bidirectional");
      if (propagation.is("Bidirectional")
          && !container.get("securityContext.privileged").isTrue()) {
        faults.refuse(propagation, "Bidirectional needs a privileged container");
      }
    }
  }

  static boolean staysInside(String path) {
    return !path.startsWith("/") && Splitter.on('/').splitToStream(path).noneMatch(".."::equals);
  }

  private static void checkVolume(
      Cursor name, Function<String, Fact<Boolean>> hasVolume, Faults faults) {
    if (name.text().isEmpty()) {
      faults.refuse(name, "is required");
      return;
    }
    hasVolume
        .apply(name.textOrEmpty())
        .use(
            exists -> {
              if (!exists) {
                faults.refuse(
                    name, "the pod has no volume named " + Words.quote(name.textOrEmpty()));
              }
            },
            gap -> faults.cannotJudge(name.path()));
  }
}
