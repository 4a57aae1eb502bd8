package io.brprep.internal.kubernetes.podadmission;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Ints;
import io.brprep.internal.document.Cursor;
import java.util.Optional;

/**
 * The Pod Security Standard that a namespace's labels enforce.
 *
 * @param name privileged, baseline or restricted
 * @param version {@code latest}, or a release of Kubernetes such as {@code v1.30}
 */
public record SecurityLevel(String name, String version) {
  private static final String LABEL = "pod-security.kubernetes.io/enforce";
  private static final String LATEST = "latest";

  public static final SecurityLevel PRIVILEGED = new SecurityLevel("privileged", LATEST);

  /** Reads a Namespace. The modes warn and audit refuse nothing. */
  public static SecurityLevel from(JsonNode namespace) {
    Cursor labels = Cursor.at(namespace).get("metadata.labels");
    return new SecurityLevel(
        labels.field(LABEL).text().orElse(PRIVILEGED.name),
        labels.field(LABEL + "-version").text().orElse(LATEST));
  }

  boolean admitsEverything() {
    return name.equals(PRIVILEGED.name);
  }

  /** The minor number of the release. Empty if the label has a form that brprep does not know. */
  Optional<Integer> minorVersion() {
    if (version.equals(LATEST)) {
      return Optional.of(Integer.MAX_VALUE);
    }
    return version.startsWith("v1.")
        ? Optional.ofNullable(Ints.tryParse(version.substring("v1.".length())))
        : Optional.empty();
  }

  @Override
  public String toString() {
    return version.equals(LATEST) ? name : name + ":" + version;
  }
}
