package io.brprep.internal.bloodraven.view;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/**
 * The kubeconfig context and the server behind it.
 *
 * @param flags those with which kubectl reaches the same cluster; none holds a credential
 * @param warnings the texts of the {@code Warning} headers that the server sent
 * @param recordedAt present if a recording stands for the cluster
 */
public record ClusterOrigin(
    String context,
    String server,
    List<Flag> flags,
    List<String> warnings,
    Optional<Instant> recordedAt) {
  /** A flag of kubectl, such as {@code --context}, and its value. */
  public record Flag(String name, String value) {}

  /** A live cluster. */
  public ClusterOrigin(String context, String server, List<Flag> flags, List<String> warnings) {
    this(context, server, flags, warnings, Optional.empty());
  }

  /** A cluster that the name of its context leads to. */
  public ClusterOrigin(String context, String server) {
    this(context, server, List.of(new Flag("--context", context)), List.of());
  }

  public ClusterOrigin warning(List<String> texts) {
    return new ClusterOrigin(context, server, flags, texts, recordedAt);
  }

  public ClusterOrigin recorded(Instant time) {
    return new ClusterOrigin(context, server, flags, warnings, Optional.of(time));
  }

  /** To the second, as a report shows it. */
  public Optional<String> recordedAtText() {
    return recordedAt.map(time -> time.truncatedTo(ChronoUnit.SECONDS).toString());
  }
}
