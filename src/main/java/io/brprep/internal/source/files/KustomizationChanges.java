package io.brprep.internal.source.files;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Compares the kustomizations of two folders that are read as they lie. A kustomization can drop,
 * rename or move a group whose file stays the same. So the only edit that passes without a SKIP is
 * to list the file of a group that is new, or to unlist that of a group that is gone.
 */
public final class KustomizationChanges {

  /** These keys' results depend on other files and programs, so they can change without an edit. */
  private static final List<String> GENERATORS =
      List.of(
          "configMapGenerator",
          "generators",
          "helmChartInflationGenerator",
          "helmCharts",
          "transformers");

  private final FileTree before;
  private final FileTree after;

  private KustomizationChanges(FileTree before, FileTree after) {
    this.before = before;
    this.after = after;
  }

  /**
   * The SKIPs, beyond those that a kustomization with patches gets from {@link Input#unchecked}.
   */
  public static List<Unchecked> between(FileTree before, FileTree after) {
    if (!after.isFolder()) {
      return List.of(); // no folder is proposed, so no kustomization is
    }
    var changes = new KustomizationChanges(before, after);
    List<Unchecked> skips = new ArrayList<>();
    for (String folder :
        new TreeSet<>(Sets.union(before.kustomizedFolders(), after.kustomizedFolders()))) {
      changes.skipIn(folder).ifPresent(skips::add);
    }
    return skips;
  }

  private Optional<Unchecked> skipIn(String folder) {
    Optional<Input> old = before.kustomizationIn(folder);
    Optional<Input> now = after.kustomizationIn(folder);
    if (old.flatMap(Input::unchecked).isPresent() || now.flatMap(Input::unchecked).isPresent()) {
      return Optional.empty();
    }
    Input shown = now.or(() -> old).orElseThrow();
    Listing was = before.listingIn(folder);
    Listing is = after.listingIn(folder);
    if (GENERATORS.stream().anyMatch(is.edits()::containsKey)) {
      return Optional.of(
          shown.unrendered("the generators and transformers of " + shown.name() + " were not run"));
    }
    if (was.edits().equals(is.edits()) && differOnlyInGroupFiles(was.files(), is.files())) {
      return is.parts(folder)
          .filter(this::isUnread)
          .findFirst()
          .map(
              part ->
                  shown.unrendered(shown.name() + " builds on " + part + ", which was not read"));
    }
    String fate = old.isEmpty() ? "is new" : now.isEmpty() ? "is gone" : "has changed";
    return Optional.of(
        shown.unrendered(shown.name() + " " + fate + ", which may drop, rename or edit a group"));
  }

  /** An address is the same on both sides. A manifest inside the folder was left out on purpose. */
  private boolean isUnread(String part) {
    return !after.has(part)
        && !Listing.isRemote(part)
        && (part.startsWith("..") || !Inputs.hasManifestName(part));
  }

  private boolean differOnlyInGroupFiles(Set<String> was, Set<String> is) {
    Set<String> unlisted = Sets.difference(was, is);
    Set<String> listed = Sets.difference(is, was);
    if (!unlisted.stream().allMatch(place -> holdsGroupsOnlyIn(before, after, place))
        || !listed.stream().allMatch(place -> holdsGroupsOnlyIn(after, before, place))) {
      return false;
    }
    // A group that went from one of its files to another is still rendered as it was.
    Set<ObjectId> dropped = groupsAt(before, unlisted);
    Set<ObjectId> added = groupsAt(after, listed);
    return Sets.difference(dropped, added).stream().noneMatch(after::holds)
        && Sets.difference(added, dropped).stream().noneMatch(before::holds);
  }

  private static boolean holdsGroupsOnlyIn(FileTree tree, FileTree other, String place) {
    return !tree.groupsAt(place).isEmpty() && !other.has(place);
  }

  private static Set<ObjectId> groupsAt(FileTree tree, Set<String> places) {
    return places.stream().flatMap(place -> tree.groupsAt(place).stream()).collect(toSet());
  }
}
