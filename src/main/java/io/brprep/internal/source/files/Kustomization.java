package io.brprep.internal.source.files;

import io.brprep.internal.core.UnusableException;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import io.brprep.internal.document.SyntaxException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The patches that a kustomization names, in any of kustomize's ways. */
final class Kustomization {
  static final List<String> FILE_NAMES =
      List.of("kustomization.yaml", "kustomization.yml", "Kustomization");

  private static final List<String> PATCH_LISTS =
      List.of("patches", "patchesStrategicMerge", "patchesJson6902");
  private static final Set<String> PATCH_TRANSFORMERS =
      Set.of("PatchTransformer", "PatchStrategicMergeTransformer", "PatchJson6902Transformer");

  /**
   * What else can change a group or a Secret that it hashes. Only by {@code configurations} does
   * {@code images} reach a group.
   */
  private static final List<String> OTHER_EDITS =
      List.of("configurations", "replacements", "secretGenerator");

  private final Path file;
  private final Set<Path> patchFiles = new HashSet<>();
  private final Set<Path> transformerFolders = new HashSet<>();
  private boolean mayPatch;

  private Kustomization(Path file) {
    this.file = file;
  }

  /** The kustomization that a folder holds. */
  static Optional<Path> in(Path folder) {
    return FILE_NAMES.stream().map(folder::resolve).filter(Files::isRegularFile).findFirst();
  }

  static Kustomization read(Path file) {
    var kustomization = new Kustomization(file);
    try {
      for (Cursor root : documents(Texts.read(file))) {
        for (String list : PATCH_LISTS) {
          root.field(list).items().forEach(kustomization::addPatch);
        }
        kustomization.mayPatch |=
            OTHER_EDITS.stream().anyMatch(key -> !root.field(key).node().isEmpty());
        root.field("transformers")
            .texts()
            .forEach(each -> kustomization.addTransformers(file, each));
      }
    } catch (SyntaxException | UnusableException unreadable) {
      kustomization.mayPatch = true;
    }
    return kustomization;
  }

  /** One path for a file, however it is reached. */
  static Path identity(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException absent) {
      return file;
    }
  }

  /** Whether it has a patch or another edit, or cannot be read to tell. */
  boolean mayPatch() {
    return mayPatch;
  }

  /** The {@link #identity} of each file that it names as a patch. */
  Set<Path> patchFiles() {
    return patchFiles;
  }

  /** A patch is a path or its own text, or a map with either. */
  private void addPatch(Cursor patch) {
    mayPatch = true;
    Cursor path = patch.node().isObject() ? patch.field("path") : patch;
    path.text()
        .flatMap(name -> beside(file, name))
        .map(Kustomization::identity)
        .ifPresent(patchFiles::add);
  }

  /** Transformers are written inline, in a file, or as the resources of another kustomization. */
  private void addTransformers(Path namedIn, String entry) {
    Optional<Path> path = beside(namedIn, entry);
    Optional<Path> other = path.flatMap(Kustomization::in);
    if (other.isEmpty()) {
      documents(path.filter(Files::isRegularFile).map(Texts::read).orElse(entry))
          .forEach(this::addTransformer);
    } else if (transformerFolders.add(identity(other.get()))) {
      for (Cursor root : documents(Texts.read(other.get()))) {
        root.field("resources").texts().forEach(each -> addTransformers(other.get(), each));
      }
    }
  }

  /** Its paths are relative to the kustomization that uses it, wherever it is written. */
  private void addTransformer(Cursor transformer) {
    if (PATCH_TRANSFORMERS.contains(transformer.field("kind").textOrEmpty())) {
      addPatch(transformer);
      transformer.field("paths").items().forEach(this::addPatch);
    }
  }

  /** The file or folder of this name, unless there is none, as for a text that stands inline. */
  private static Optional<Path> beside(Path kustomization, String name) {
    try {
      return Optional.of(kustomization.resolveSibling(name)).filter(Files::exists);
    } catch (InvalidPathException inline) {
      return Optional.empty();
    }
  }

  private static List<Cursor> documents(String text) {
    return Documents.parse(text).stream().map(Document::cursor).toList();
  }
}
