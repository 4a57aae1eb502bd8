package io.brprep.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Definitions;
import io.brprep.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** Sets up the files and the server for a row, when a row first needs them. */
final class Workloads implements AutoCloseable {
  private static final String TARGET = "--target-image=mysql:9.7.2";

  private final Path scratch = Files.createTempDirectory("brprep-benchmark-");
  private final Path program;
  private final JsonNode definition = Definitions.crd(Generation.V1_8);
  private final int thousand;
  private final List<DistantServer> distantServers = new ArrayList<>();
  private @Nullable Estate estate;

  Workloads(Path program, int shrink) throws IOException {
    this.program = program.toAbsolutePath();
    this.thousand = Math.max(1, 1000 / shrink);
  }

  /** Empty if the row needs kubeconform and that is not installed. */
  Optional<Race> race(Row row) throws IOException {
    Tenant first = new Tenant(0);
    return switch (row) {
      case FILE_KUBECONFORM -> againstKubeconform(1);
      case FOLDER_KUBECONFORM -> againstKubeconform(thousand);

      case LIVE -> against(plan(kubeconfig()), get(first));
      case SCALING -> against(files(10 * thousand), files(thousand));
      case FROM -> compared();
      case DISTANT_PLAN -> against(plan(away(Row.DISTANCE)), plan(away(Duration.ZERO)));
      case DISTANT_FLEET -> {
        int groups = estate().growTo(thousand / 5);
        yield against(
            Command.of(program, away(Row.DISTANCE), "-A").judging(groups),
            Command.of(program, away(Duration.ZERO), "-A").judging(groups));
      }
      case REPLAY -> {
        int groups = estate().growTo(thousand / 5);
        Path recording = scratch.resolve("recording.json");
        Command.of(program, kubeconfig(), "-A", "--record", recording).judging(groups).rehearse();
        yield against(
            Command.of(program, "-A", "--replay", recording).judging(groups),
            Command.of(program, kubeconfig(), "-A").judging(groups));
      }
      case LARGE_PLAN -> {
        estate().growTo(thousand);
        yield against(plan(kubeconfig()), kubectl("get", "nodes"));
      }
      case LARGE_GATE -> {
        estate().growTo(thousand);
        yield against(plan(kubeconfig()).gated(), kubectl("get", "nodes,pods", "-A", "-o", "json"));
      }
      case WAVES -> {
        int groups = estate().growTo(thousand);
        yield against(
            Command.of(program, kubeconfig(), "-A", TARGET, Command.WAVES).gated(),
            Command.of(program, kubeconfig(), "-A", TARGET).judging(groups));
      }
      case FLEET -> {
        int groups = estate().growTo(thousand);
        yield against(
            Command.of(program, kubeconfig(), "-A", TARGET).judging(groups),
            kubectl("get", "mysqlfailovergroups,nodes,pods", "-A", "-o", "json"));
      }
    };
  }

  @Override
  public void close() throws IOException {
    distantServers.forEach(DistantServer::close);
    if (estate != null) {
      estate.close();
    }
    PathUtils.deleteDirectory(scratch);
  }

  private static Optional<Race> against(Command ours, Command theirs) {
    return Optional.of(new Race(ours, theirs));
  }

  private Optional<Race> againstKubeconform(int count) throws IOException {
    Optional<Path> kubeconform = Command.onPath("kubeconform");
    if (kubeconform.isEmpty()) {
      return Optional.empty();
    }
    Path schema = scratch.resolve("schema.json");
    Files.writeString(
        schema, definition.requiredAt("/spec/versions/0/schema/openAPIV3Schema").toString());
    return against(
        files(count), Command.of(kubeconform.get(), "-schema-location", schema, manifests(count)));
  }

  /** One stream of groups, against the same with another image. */
  private Optional<Race> compared() throws IOException {
    var stream = new StringBuilder();
    int groups = 0;
    while (stream.length() < (16L << 20) * thousand / 1000) {
      stream.append("---\n").append(new Tenant(groups++).manifest("default"));
    }
    Path old = Files.writeString(scratch.resolve("old.yaml"), stream);
    return against(
        Command.of(program, old, "--from", old, TARGET).judging(groups),
        Command.of(program, old, TARGET).judging(groups));
  }

  private Command files(int count) throws IOException {
    return Command.of(program, manifests(count)).judging(count);
  }

  private Command plan(String kubeconfig) {
    Tenant first = new Tenant(0);
    return Command.of(program, kubeconfig, "-n", first.namespace(), first.name(), TARGET)
        .judging(1);
  }

  /** The flag that leads to the server by a way with this delay. */
  private String away(Duration delay) throws IOException {
    var server = new DistantServer(estate().cluster(), delay);
    distantServers.add(server);
    return "--kubeconfig=" + server.kubeconfigIn(scratch);
  }

  private Command get(Tenant tenant) {
    return kubectl(
        "get", "mysqlfailovergroups", tenant.name(), "-n", tenant.namespace(), "-o", "json");
  }

  private Command kubectl(Object... arguments) {
    Stream<Object> start =
        Stream.of(TestCluster.kubectl(), kubeconfig(), "--cache-dir=" + scratch.resolve("cache"));
    return Command.of(Stream.concat(start, Stream.of(arguments)).toArray());
  }

  private String kubeconfig() {
    return "--kubeconfig=" + estate().kubeconfig();
  }

  private Estate estate() {
    if (estate == null) {
      estate = new Estate(definition);
    }
    return estate;
  }

  /** One file, or a folder of them. */
  private Path manifests(int count) throws IOException {
    Path folder = Files.createDirectories(scratch.resolve("files-" + count));
    if (PathUtils.isEmptyDirectory(folder)) {
      for (int i = 0; i < count; i++) {
        Files.writeString(folder.resolve(i + ".yaml"), new Tenant(i).manifest("default"));
      }
    }
    return count == 1 ? folder.resolve("0.yaml") : folder;
  }
}
