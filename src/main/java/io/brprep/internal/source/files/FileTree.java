package io.brprep.internal.source.files;

import com.google.common.collect.SetMultimap;
import io.brprep.internal.kubernetes.apply.SyncSettings;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** One side of a comparison of folders: its kustomizations, and the groups in each file. */
public final class FileTree {
  private final List<Input> inputs;
  private final SetMultimap<String, ObjectId> groupsByInput;
  private final Set<ObjectId> groups;
  private final NavigableMap<String, Input> kustomizationsByFolder = new TreeMap<>();
  private final NavigableMap<String, Set<ObjectId>> groupsByFile = new TreeMap<>();

  /** Takes the inputs, and the groups in each by the input's name. */
  public FileTree(List<Input> inputs, SetMultimap<String, ObjectId> groupsByInput) {
    this.inputs = inputs;
    this.groupsByInput = groupsByInput;
    this.groups = Set.copyOf(groupsByInput.values());
    for (Input input : inputs) {
      String place = placeOf(input);
      if (isKustomization(input)) {
        kustomizationsByFolder.put(FilenameUtils.getPath(place), input);
      }
      if (!place.isEmpty()) {
        groupsByFile.put(place, groupsByInput.get(input.name()));
      }
    }
  }

  /** Whether a file of this folder is among the inputs. It is named from a repository's root. */
  public boolean hasRead(String repositoryFolder) {
    return within(repositoryFolder).findAny().isPresent();
  }

  /** Whether that folder holds a group, or builds on a part that does or that was not read. */
  public boolean mayRenderGroupIn(String repositoryFolder) {
    Set<String> seen = new HashSet<>();
    return within(repositoryFolder)
        .anyMatch(
            input ->
                groupsByInput.containsKey(input.name())
                    || (isKustomization(input)
                        && mayBuildOnGroup(FilenameUtils.getPath(placeOf(input)), seen)));
  }

  private Stream<Input> within(String repositoryFolder) {
    return inputs.stream().filter(input -> SyncSettings.isWithin(input.name(), repositoryFolder));
  }

  private boolean mayBuildOnGroup(String folder, Set<String> seen) {
    return seen.add(folder)
        && listingIn(folder)
            .parts(folder)
            .anyMatch(
                part ->
                    !has(part) || !groupsAt(part).isEmpty() || mayBuildOnGroup(part + "/", seen));
  }

  boolean isFolder() {
    return !groupsByFile.isEmpty();
  }

  /** The folders that have a kustomization. Each ends in a slash, but for the root. */
  Set<String> kustomizedFolders() {
    return kustomizationsByFolder.keySet();
  }

  Optional<Input> kustomizationIn(String folder) {
    return Optional.ofNullable(kustomizationsByFolder.get(folder));
  }

  Listing listingIn(String folder) {
    return Listing.of(folder, kustomizationIn(folder));
  }

  boolean holds(ObjectId group) {
    return groups.contains(group);
  }

  /** The groups in the file at this place, or in the files below it. */
  Set<ObjectId> groupsAt(String place) {
    Set<ObjectId> found = new HashSet<>(groupsByFile.getOrDefault(place, Set.of()));
    below(place).values().forEach(found::addAll);
    return found;
  }

  boolean has(String place) {
    return groupsByFile.containsKey(place) || !below(place).isEmpty();
  }

  private Map<String, Set<ObjectId>> below(String folder) {
    return folder.isEmpty()
        ? groupsByFile
        : groupsByFile.subMap(folder + "/", folder + "/" + Character.MAX_VALUE);
  }

  private static boolean isKustomization(Input input) {
    return input.origin() == Input.Origin.KUSTOMIZATION || input.origin() == Input.Origin.OVERLAY;
  }

  private static String placeOf(Input input) {
    return FilenameUtils.separatorsToUnix(input.place());
  }
}
