package io.brprep.internal.pipeline.load;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.collect.Sets;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.apply.SyncSettings;
import io.brprep.internal.source.files.FileTree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the changes to what a Flux Kustomization or an Argo CD Application does to the files that
 * it delivers. Those can edit, rename or drop a group whose own file stays the same.
 */
final class DeliveryEdits {
  /** Flux has these in its spec, and Argo CD in a source's kustomize. */
  private static final List<String> EDITS =
      List.of(
          "commonAnnotations",
          "commonMetadata",
          "components",
          "namePrefix",
          "nameSuffix",
          "namespace",
          "postBuild",
          "targetNamespace");

  private static final Pattern KIND = Pattern.compile("\\bkind\\W+(\\w+)");

  private final FileTree before;
  private final FileTree after;
  private final Map<String, Boolean> mayHoldGroup = new HashMap<>();

  /** A folder of a repository, and what is done to its files. */
  private record Delivered(String folder, Map<String, JsonNode> edits) {}

  DeliveryEdits(FileTree before, FileTree after) {
    this.before = before;
    this.after = after;
  }

  /**
   * Whether an object that had some forms, and now has others, may do something else to a group.
   */
  boolean reachAGroup(List<JsonNode> was, List<JsonNode> is) {
    Set<Delivered> old = delivered(was);
    Set<Delivered> now = delivered(is);
    return Sets.symmetricDifference(old, now).stream()
        .filter(each -> !was.isEmpty() || !each.edits().isEmpty())
        .anyMatch(each -> mayHoldGroup.computeIfAbsent(each.folder(), this::mayHoldGroup));
  }

  /** A folder that comes or goes is in one of the trees only. */
  private boolean mayHoldGroup(String folder) {
    List<FileTree> having = Stream.of(before, after).filter(tree -> tree.hasRead(folder)).toList();
    return having.isEmpty() || having.stream().anyMatch(tree -> tree.mayRenderGroupIn(folder));
  }

  private static Set<Delivered> delivered(List<JsonNode> objects) {
    return objects.stream()
        .map(Cursor::at)
        .filter(
            root ->
                SyncSettings.isKind(
                    root.field("apiVersion").textOrEmpty(), root.field("kind").textOrEmpty()))
        .flatMap(DeliveryEdits::deliveredBy)
        .collect(toSet());
  }

  private static Stream<Delivered> deliveredBy(Cursor root) {
    if (root.field("kind").is("Kustomization")) {
      return Stream.of(
          new Delivered(root.get("spec.path").textOrEmpty(), editsIn(root.field("spec"))));
    }
    Cursor spec = root.get(root.field("kind").is("ApplicationSet") ? "spec.template.spec" : "spec");
    return Stream.concat(Stream.of(spec.field("source")), spec.field("sources").items().stream())
        .filter(source -> source.has("path"))
        .map(
            source ->
                new Delivered(
                    source.field("path").textOrEmpty(), editsIn(source.field("kustomize"))));
  }

  private static Map<String, JsonNode> editsIn(Cursor block) {
    Map<String, JsonNode> edits = new HashMap<>();
    EDITS.stream().filter(block::has).forEach(key -> edits.put(key, block.field(key).node()));
    List<JsonNode> patches =
        block.field("patches").items().stream()
            .filter(DeliveryEdits::mayPatchOurs)
            .map(Cursor::node)
            .toList();
    if (!patches.isEmpty()) {
      edits.put("patches", JsonNodeFactory.instance.arrayNode().addAll(patches));
    }
    return edits;
  }

  /** A patch's kind is that of its target, which is a pattern, or else the one in its own text. */
  private static boolean mayPatchOurs(Cursor patch) {
    List<String> kinds =
        patch.has("target")
            ? patch.get("target.kind").text().stream().toList()
            : KIND.matcher(patch.field("patch").textOrEmpty())
                .results()
                .map(match -> match.group(1))
                .toList();
    return kinds.isEmpty()
        || kinds.stream()
            .anyMatch(
                kind ->
                    !kind.matches("\\w+")
                        || kind.equals(GroupKind.KIND)
                        || kind.endsWith("Secret"));
  }
}
