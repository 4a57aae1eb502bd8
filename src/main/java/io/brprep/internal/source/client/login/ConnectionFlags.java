package io.brprep.internal.source.client.login;

import java.time.Duration;
import java.util.Optional;

/**
 * kubectl's connection flags.
 *
 * @param requestTimeout bounds each request with its retries; zero means no limit
 */
public record ConnectionFlags(
    Optional<String> kubeconfig,
    Optional<String> kuberc,
    Optional<String> context,
    ClusterOverrides cluster,
    UserOverrides user,
    Duration requestTimeout) {}
