package io.brprep.internal.bloodraven.view;

import java.util.List;

/**
 * The kubeconfig context and the server behind it.
 *
 * @param flags those with which kubectl reaches the same cluster; none holds a credential
 * @param warnings the texts of the {@code Warning} headers that the server sent
 */
public record ClusterOrigin(
    String context, String server, List<Flag> flags, List<String> warnings) {
  /** A flag of kubectl, such as {@code --context}, and its value. */
  public record Flag(String name, String value) {}

  /** A cluster that the name of its context leads to. */
  public ClusterOrigin(String context, String server) {
    this(context, server, List.of(new Flag("--context", context)), List.of());
  }

  public ClusterOrigin warning(List<String> texts) {
    return new ClusterOrigin(context, server, flags, texts);
  }
}
