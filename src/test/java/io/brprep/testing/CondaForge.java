package io.brprep.testing;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Programs that tests need: found on this machine, or installed from conda-forge. */
public final class CondaForge {
  private final Path prefix;
  private final List<String> packages;
  private final List<String> searched;

  /** Why the installation failed, so that each later test does not try again. */
  private Optional<String> failure = Optional.empty();

  /**
   * Describes a set of programs.
   *
   * @param folder where they are installed, below brprep's cache
   * @param searched the environment variables whose folders are looked in first
   */
  CondaForge(String folder, List<String> packages, List<String> searched) {
    this.prefix = cacheFolder().resolve("brprep").resolve(folder);
    this.packages = packages;
    this.searched = searched;
  }

  /** A server of exactly this version, so not whichever is on the PATH. */
  public static Path mysqld(String version) {
    return new CondaForge(
            "mysql-" + version, List.of("mysql-server=" + version), List.of("MYSQL_ASSETS"))
        .require("mysqld");
  }

  /** With the Kubernetes provider in the folder {@code plugins}, beside its own. */
  public static Path opentofu() {
    return new CondaForge(
            "opentofu-1.11.5",
            List.of("opentofu=1.11.5", "terraform-provider-kubernetes=3.1.0"),
            List.of("OPENTOFU_ASSETS"))
        .require("tofu");
  }

  public static Path kubectl() {
    return KubeBinaries.require("kubectl");
  }

  public static Path jq() {
    return new CondaForge("jq", List.of("jq"), List.of("PATH")).require("jq");
  }

  /** The program's path. Without one, the calling test fails in CI and is skipped elsewhere. */
  synchronized Path require(String name) {
    if (find(name).isEmpty() && failure.isEmpty()) {
      failure = install();
    }
    return find(name).orElseGet(() -> giveUp(name));
  }

  private Optional<Path> find(String name) {
    Stream<Path> folders = searched.stream().flatMap(CondaForge::folders);
    return firstIn(Stream.concat(folders, Stream.of(prefix.resolve("bin"))), name);
  }

  /** Returns what went wrong, if anything. */
  private Optional<String> install() {
    Optional<Path> installer =
        Stream.of("micromamba", "mamba", "conda")
            .flatMap(name -> firstIn(folders("PATH"), name).stream())
            .findFirst();
    if (installer.isEmpty()) {
      return Optional.of("there is no micromamba, mamba or conda to install it with");
    }
    List<String> command = new ArrayList<>(List.of(installer.get().toString(), "create", "-y"));
    command.addAll(List.of("-p", prefix.toString(), "--override-channels", "-c", "conda-forge"));
    command.addAll(packages);
    try {
      Path log = Files.createDirectories(prefix.getParent()).resolve("install.log");
      Process process =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      return process.onExit().join().exitValue() == 0
          ? Optional.empty()
          : Optional.of("installing it failed, see " + log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path giveUp(String name) {
    String advice =
        "%s was not found: %s. Put it in a folder that %s names, or install micromamba."
            .formatted(
                name,
                failure.orElse("conda-forge's packages lack it"),
                String.join(" or ", searched));
    if (variable("CI").isPresent()) {
      throw new AssertionError(advice);
    }
    System.err.println("Skipping a test. " + advice);
    return abort(advice);
  }

  private static Optional<Path> firstIn(Stream<Path> folders, String name) {
    return folders
        .map(folder -> folder.resolve(name).toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  private static Stream<Path> folders(String variable) {
    return variable(variable).stream()
        .flatMap(list -> Stream.of(list.split(File.pathSeparator)))
        .map(Path::of);
  }

  private static Path cacheFolder() {
    return variable("XDG_CACHE_HOME")
        .map(Path::of)
        .orElse(Path.of(System.getProperty("user.home"), ".cache"));
  }

  private static Optional<String> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
  }
}
