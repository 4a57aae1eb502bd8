package io.brprep.internal.kubernetes.apply;

import java.util.Locale;

/** A program that delivers files to a cluster. */
public enum Tool {
  KUBECTL("kubectl"),
  HELM3("Helm 3"),
  HELM4("Helm 4"),
  ARGOCD("Argo CD"),
  FLUX("Flux"),
  TERRAFORM("Terraform");

  private final String label;

  Tool(String label) {
    this.label = label;
  }

  /** Its name in {@code --applied-by} and in JSON. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Its name in a sentence. */
  public String label() {
    return label;
  }
}
