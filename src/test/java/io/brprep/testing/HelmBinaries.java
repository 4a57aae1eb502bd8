package io.brprep.testing;

import java.nio.file.Path;
import java.util.List;

/** Installs Helm from conda-forge. The versions differ in kind, so none on the PATH will do. */
public final class HelmBinaries {
  private static final CondaForge HELM_3 = version("3.19.0", "HELM3_ASSETS");
  private static final CondaForge HELM_4 = version("4.2.0", "HELM4_ASSETS");

  private HelmBinaries() {}

  public static Path helm3() {
    return HELM_3.require("helm");
  }

  public static Path helm4() {
    return HELM_4.require("helm");
  }

  private static CondaForge version(String version, String variable) {
    return new CondaForge(
        "helm-" + version, List.of("kubernetes-helm=" + version), List.of(variable));
  }
}
