package io.brprep.internal.source.files;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.io.FilenameUtils;

/**
 * Compares the kustomizations of two folders that are read as they lie. A kustomization can drop,
 * rename or move a group whose file stays the same. So the only edit that passes without a SKIP is
 * to list the file of a group that is new, or to unlist that of a group that is gone.
 */
public final class KustomizationChanges {
  private static final Set<String> FILE_LISTS = Set.of("resources", "bases");

  /** These keys' results depend on other files and programs, so they can change without an edit. */
  private static final List<String> GENERATORS =
      List.of(
          "configMapGenerator",
          "generators",
          "helmChartInflationGenerator",
          "helmCharts",
          "transformers");

  /** One side of the comparison. */
  public static final class Tree {
    private final Map<String, Input> kustomizationsByFolder = new TreeMap<>();
    private final NavigableMap<String, Set<ObjectId>> groupsByFile = new TreeMap<>();
    private final Set<ObjectId> groups;

    /** Takes the inputs, and the groups in each by the input's name. */
    public Tree(List<Input> inputs, SetMultimap<String, ObjectId> groupsByInput) {
      groups = Set.copyOf(groupsByInput.values());
      for (Input input : inputs) {
        String place = FilenameUtils.separatorsToUnix(input.place());
        if (input.origin() == Input.Origin.KUSTOMIZATION
            || input.origin() == Input.Origin.OVERLAY) {
          kustomizationsByFolder.put(FilenameUtils.getPath(place), input);
        }
        if (!place.isEmpty()) {
          groupsByFile.put(place, groupsByInput.get(input.name()));
        }
      }
    }

    /** The groups in the file at this place, or in the files below it. */
    private Set<ObjectId> groupsAt(String place) {
      Set<ObjectId> found = new HashSet<>(groupsByFile.getOrDefault(place, Set.of()));
      below(place).values().forEach(found::addAll);
      return found;
    }

    private boolean has(String place) {
      return groupsByFile.containsKey(place) || !below(place).isEmpty();
    }

    private Map<String, Set<ObjectId>> below(String folder) {
      return groupsByFile.subMap(folder + "/", folder + "/" + Character.MAX_VALUE);
    }
  }

  /**
   * What a kustomization says.
   *
   * @param files the places that it lists
   * @param edits all of its other keys
   */
  private record Listing(Set<String> files, Map<String, JsonNode> edits) {
    static Listing of(String folder, Optional<Input> kustomization) {
      var listing = new Listing(new HashSet<>(), new HashMap<>());
      for (Document document :
          kustomization.map(input -> input.parse(Documents::parse)).orElse(List.of())) {
        document.cursor().fields().forEach((key, value) -> listing.add(folder, key, value));
      }
      return listing;
    }

    private void add(String folder, String key, Cursor value) {
      JsonNode node = value.node();
      boolean blank = node.isNull() || (node.isContainerNode() && node.isEmpty());
      if (FILE_LISTS.contains(key) && node.isArray()) {
        value.items().forEach(item -> files.add(place(folder, item.node().asText())));
      } else if (!blank && !key.equals("apiVersion") && !value.is("Kustomization")) {
        edits.put(key, node);
      }
    }

    private static String place(String folder, String entry) {
      try {
        return FilenameUtils.separatorsToUnix(
            Path.of(folder).resolve(entry).normalize().toString());
      } catch (InvalidPathException notAPath) {
        return entry;
      }
    }
  }

  private final Tree before;
  private final Tree after;

  private KustomizationChanges(Tree before, Tree after) {
    this.before = before;
    this.after = after;
  }

  /**
   * The SKIPs, beyond those that a kustomization with patches gets from {@link Input#unchecked}.
   */
  public static List<Unchecked> between(Tree before, Tree after) {
    if (after.groupsByFile.isEmpty()) {
      return List.of(); // no folder is proposed, so no kustomization is
    }
    var changes = new KustomizationChanges(before, after);
    List<Unchecked> skips = new ArrayList<>();
    for (String folder :
        new TreeSet<>(
            Sets.union(
                before.kustomizationsByFolder.keySet(), after.kustomizationsByFolder.keySet()))) {
      changes.skipIn(folder).ifPresent(skips::add);
    }
    return skips;
  }

  private Optional<Unchecked> skipIn(String folder) {
    Optional<Input> old = Optional.ofNullable(before.kustomizationsByFolder.get(folder));
    Optional<Input> now = Optional.ofNullable(after.kustomizationsByFolder.get(folder));
    if (old.flatMap(Input::unchecked).isPresent() || now.flatMap(Input::unchecked).isPresent()) {
      return Optional.empty();
    }
    Input shown = now.or(() -> old).orElseThrow();
    Listing was = Listing.of(folder, old);
    Listing is = Listing.of(folder, now);
    if (GENERATORS.stream().anyMatch(is.edits()::containsKey)) {
      return Optional.of(
          shown.unrendered("the generators and transformers of " + shown.name() + " were not run"));
    }
    if (was.edits().equals(is.edits()) && differOnlyInGroupFiles(was.files(), is.files())) {
      return Optional.empty();
    }
    String fate = old.isEmpty() ? "is new" : now.isEmpty() ? "is gone" : "has changed";
    return Optional.of(
        shown.unrendered(shown.name() + " " + fate + ", which may drop, rename or edit a group"));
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
    return Sets.difference(dropped, added).stream().noneMatch(after.groups::contains)
        && Sets.difference(added, dropped).stream().noneMatch(before.groups::contains);
  }

  private static boolean holdsGroupsOnlyIn(Tree tree, Tree other, String place) {
    return !tree.groupsAt(place).isEmpty() && !other.has(place);
  }

  private static Set<ObjectId> groupsAt(Tree tree, Set<String> places) {
    return places.stream().flatMap(place -> tree.groupsAt(place).stream()).collect(toSet());
  }
}
