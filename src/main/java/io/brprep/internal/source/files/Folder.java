package io.brprep.internal.source.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the files below a folder that may hold manifests. */
final class Folder {
  private record Entry(Path file, Input input) {}

  private final Path root;
  private final Path asGiven;
  private final Excludes excludes;
  private final List<Entry> entries = new ArrayList<>();
  private final Set<Path> patches = new HashSet<>();

  private Folder(Path root, Path asGiven, Excludes excludes) {
    this.root = root;
    this.asGiven = asGiven;
    this.excludes = excludes;
  }

  /** The files by path. A part that cannot be read is among them, as an input that fails. */
  static List<Input> inputs(Path root, Path asGiven, Excludes excludes) {
    var folder = new Folder(root, asGiven, excludes);
    folder.enter(Path.of(""));
    return folder.entries.stream()
        .map(entry -> folder.isPatch(entry) ? entry.input().as(Input.Origin.PATCH) : entry.input())
        .sorted(Comparator.comparing(Input::name))
        .toList();
  }

  private boolean isPatch(Entry entry) {
    return !patches.isEmpty()
        && entry.input().origin() == Input.Origin.FOUND
        && patches.contains(Kustomization.identity(entry.file()));
  }

  private void enter(Path below) {
    try (var children = Files.newDirectoryStream(root.resolve(below))) {
      for (Path child : children) {
        visit(child, below.resolve(child.getFileName()));
      }
    } catch (DirectoryIteratorException e) {
      fail(below, requireNonNull(e.getCause()));
    } catch (IOException e) {
      fail(below, e);
    }
  }

  /**
   * Like kubectl, this reads a link to a file and does not follow a link to a folder.
   *
   * @throws IOException if the folder can be listed, but not entered
   */
  private void visit(Path file, Path below) throws IOException {
    Path shown = asGiven.resolve(below);
    if (excludes.match(shown, below)) {
      return;
    }
    String name = file.getFileName().toString();
    var attributes =
        Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    if (attributes.isDirectory()) {
      if (!name.startsWith(".")) {
        enter(below);
      }
      return;
    }
    boolean isKustomization = Kustomization.FILE_NAMES.contains(name);
    // A link that leads nowhere is read too, so that it is reported.
    if ((isKustomization || Inputs.hasManifestName(name))
        && (attributes.isRegularFile() || Files.isRegularFile(file) || !Files.exists(file))) {
      Input.Origin origin = isKustomization ? notePatchesOf(file) : Input.Origin.FOUND;
      entries.add(
          new Entry(
              file, new Input(shown.toString(), below.toString(), origin, () -> Texts.read(file))));
    }
  }

  private Input.Origin notePatchesOf(Path file) {
    var kustomization = Kustomization.read(file);
    patches.addAll(kustomization.patchFiles());
    return kustomization.mayPatch() ? Input.Origin.OVERLAY : Input.Origin.KUSTOMIZATION;
  }

  private void fail(Path below, IOException cause) {
    var input =
        new Input(
            asGiven.resolve(below).toString(),
            Input.Origin.FOUND,
            () -> {
              throw Texts.unreadable(cause);
            });
    entries.add(new Entry(root.resolve(below), input));
  }
}
