package io.brprep.internal.pipeline.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import io.brprep.internal.assess.proposal.Manifest;
import io.brprep.internal.assess.proposal.Source;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.PackedTree;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.files.Contents;
import io.brprep.internal.source.files.FileTree;
import io.brprep.internal.source.files.Input;
import io.brprep.internal.source.files.KubernetesObject;
import io.brprep.internal.source.files.ObjectCount;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The stored groups that --from names, and the objects beside them that can change a group. */
final class SavedGroups {
  private final Map<ObjectId, Saved> groups = new LinkedHashMap<>();
  private final Map<String, ObjectId> firstOfName = new HashMap<>();
  private final Set<String> withoutNamespace = new HashSet<>();
  private final List<KubernetesObject> others = new ArrayList<>();

  private final SetMultimap<String, ObjectId> groupsByInput = HashMultimap.create();

  private record Saved(ObjectId id, Input input, int line, boolean hasNamespace, PackedTree tree) {}

  private SavedGroups() {}

  /**
   * Reads them all.
   *
   * @param namespace that of a group which has none
   * @throws UnusableException if an input cannot be read
   */
  static SavedGroups read(List<Input> inputs, String namespace) {
    var saved = new SavedGroups();
    var count = new ObjectCount();
    for (Input input : inputs) {
      Contents<Saved> contents =
          Contents.of(
              input, group -> pack(group, input, namespace), SavedGroups::isCompared, count);
      contents.refusePlans(input, "--from");
      saved.others.addAll(contents.kept());
      contents.groups().forEach(saved::add);
    }
    return saved;
  }

  /** Whether an object of another kind can change a group, so that both sides are held on to. */
  static boolean isCompared(KubernetesObject other) {
    return InputSecrets.isSource(other)
        || IndirectSecrets.isMaker(other)
        || GroupHolders.isHolder(other)
        || UnrenderedChanges.mayMatter(other);
  }

  private static Saved pack(KubernetesObject group, Input input, String namespace) {
    Document document = group.document();
    return new Saved(
        group.id(namespace),
        input,
        document.lines().line(),
        group.metadata().has("namespace"),
        new PackedTree(document.root()));
  }

  private void add(Saved group) {
    ObjectId id = group.id();
    Saved earlier = groups.put(id, group);
    if (earlier != null && !earlier.tree().unpack().equals(group.tree().unpack())) {
      throw new UnusableException(
          "%s: line %s: a second stored group is named %s"
              .formatted(group.input().label(), group.line(), id));
    }
    groupsByInput.put(group.input().name(), id);
    firstOfName.putIfAbsent(id.name(), id);
    if (!group.hasNamespace()) {
      withoutNamespace.add(id.name());
    }
  }

  /** The files of these groups. */
  FileTree treeOf(List<Input> inputs) {
    return new FileTree(inputs, groupsByInput);
  }

  Set<ObjectId> ids() {
    return groups.keySet();
  }

  List<KubernetesObject> others() {
    return others;
  }

  Optional<JsonNode> get(ObjectId id) {
    return Optional.ofNullable(groups.get(id)).map(group -> group.tree().unpack());
  }

  boolean isEmpty() {
    return groups.isEmpty();
  }

  /** The stored groups that are not among these, in their order. Each is built when it is used. */
  List<Manifest> lacking(Set<ObjectId> proposed) {
    return Lists.transform(
        groups.values().stream().filter(group -> !proposed.contains(group.id())).toList(),
        group ->
            new Manifest(
                Source.file(group.input().name()), group.id(), Document.of(group.tree().unpack())));
  }

  /**
   * Refuses a group that has no partner only because it, or its namesake, has no namespace. Taking
   * it for a create would hide the very change that the user asked about.
   */
  void refuseToGuess(ObjectId id, boolean hasNamespace) {
    ObjectId namesake = firstOfName.get(id.name());
    if (namesake == null || groups.containsKey(id)) {
      return;
    }
    if (!hasNamespace) {
      throw new UnusableException(
          "%s has no namespace, and --from holds %s; pass -n %s if they are one group, or -n %s if not"
              .formatted(id.name(), namesake, namesake.namespace(), id.namespace()));
    }
    if (withoutNamespace.contains(id.name())) {
      throw new UnusableException(
          "--from holds %s without a namespace; pass -n %s if that is %s, or give it its own"
              .formatted(id.name(), id.namespace(), id));
    }
  }
}
