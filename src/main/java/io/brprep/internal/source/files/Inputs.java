package io.brprep.internal.source.files;

import io.brprep.internal.core.UnusableException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Turns the paths on a command line into inputs, each of which is read when it is asked. */
public final class Inputs {
  private final Path directory;
  private final InputStream standardInput;
  private final Excludes excludes;
  private boolean standardInputTaken;

  /**
   * Reads relative paths from {@code directory}.
   *
   * @param excludes globs for what to leave out of folders
   */
  public Inputs(Path directory, InputStream standardInput, List<String> excludes) {
    this.directory = directory;
    this.standardInput = standardInput;
    this.excludes = Excludes.of(excludes);
  }

  public static boolean hasManifestName(String path) {
    String name = path.toLowerCase(Locale.ROOT);
    return name.endsWith(".yaml") || name.endsWith(".yml") || name.endsWith(".json");
  }

  public boolean exists(String path) {
    return resolve(path).filter(Files::exists).isPresent();
  }

  public boolean holdsKustomization(String path) {
    return folder(path).flatMap(Kustomization::in).isPresent();
  }

  /** A file, standard input, or the manifests below a folder, by path. */
  public List<Input> expand(String path) {
    Optional<Path> folder = folder(path);
    return folder.isPresent()
        ? Folder.inputs(folder.get(), Path.of(path), excludes)
        : List.of(single(path));
  }

  /** A file or standard input. */
  public Input single(String path) {
    if (!path.equals(Input.STANDARD)) {
      return new Input(path, Input.Origin.NAMED, () -> read(path));
    }
    if (standardInputTaken) {
      throw new UnusableException("standard input can be read only once, but - is given twice");
    }
    standardInputTaken = true;
    return new Input(path, Input.Origin.NAMED, () -> Texts.read(standardInput));
  }

  private String read(String path) {
    return Texts.read(
        resolve(path).orElseThrow(() -> new UnusableException("no such file or folder")));
  }

  private Optional<Path> folder(String path) {
    return path.equals(Input.STANDARD)
        ? Optional.empty()
        : resolve(path).filter(Files::isDirectory);
  }

  private Optional<Path> resolve(String path) {
    try {
      return path.isEmpty() ? Optional.empty() : Optional.of(directory.resolve(path));
    } catch (InvalidPathException impossible) {
      return Optional.empty();
    }
  }
}
