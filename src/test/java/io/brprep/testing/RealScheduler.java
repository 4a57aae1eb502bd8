package io.brprep.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A kube-scheduler that places the pods of a {@link TestCluster}. */
public final class RealScheduler implements AutoCloseable {
  /** A second profile, which prefers the fullest node where the default prefers the emptiest. */
  public static final String PACKING = "packing";

  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String CONFIGURATION =
      """
      apiVersion: kubescheduler.config.k8s.io/v1
      kind: KubeSchedulerConfiguration
      clientConnection: {kubeconfig: "%s", qps: 1000, burst: 1000}
      leaderElection: {leaderElect: false}
      podMaxBackoffSeconds: 1
      profiles:
        - schedulerName: default-scheduler
        - schedulerName: %s
          pluginConfig:
            - name: NodeResourcesFit
              args: {scoringStrategy: {type: MostAllocated}}
      """;

  private final Process process;

  public RealScheduler(TestCluster cluster) throws IOException {
    Path kubeconfig = cluster.kubeconfig(TestCluster.ADMIN);
    Path configuration = kubeconfig.resolveSibling("scheduler.yaml");
    Files.writeString(configuration, CONFIGURATION.formatted(kubeconfig, PACKING));
    process =
        new ProcessBuilder(
                KubeBinaries.require("kube-scheduler").toString(),
                "--config=" + configuration,
                "--secure-port=0")
            .redirectErrorStream(true)
            .redirectOutput(kubeconfig.resolveSibling("scheduler.log").toFile())
            .start();
  }

  /** Waits until each case is done, and returns those that never were. */
  public <T> List<T> await(List<T> cases, Predicate<T> done) throws InterruptedException {
    List<T> open = new ArrayList<>(cases);
    Instant deadline = Instant.now().plus(PATIENCE);
    for (open.removeIf(done);
        !open.isEmpty() && Instant.now().isBefore(deadline);
        open.removeIf(done)) {
      assertThat(process.isAlive()).as("kube-scheduler runs").isTrue();
      Thread.sleep(1000);
    }
    return open;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
