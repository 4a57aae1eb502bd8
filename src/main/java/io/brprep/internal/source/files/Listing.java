package io.brprep.internal.source.files;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * What a kustomization says.
 *
 * @param files the places that it lists
 * @param edits all of its other keys
 */
record Listing(Set<String> files, Map<String, JsonNode> edits) {
  private static final Set<String> FILE_LISTS = Set.of("resources", "bases");
  private static final String COMPONENTS = "components";
  private static final Pattern REMOTE = Pattern.compile("://|^git@|^github\\.com[/:]");

  static Listing of(String folder, Optional<Input> kustomization) {
    var listing = new Listing(new HashSet<>(), new HashMap<>());
    for (Document document :
        kustomization.map(input -> input.parse(Documents::parse)).orElse(List.of())) {
      document.cursor().fields().forEach((key, value) -> listing.add(folder, key, value));
    }
    return listing;
  }

  /** The places of all that it builds on: its files, its bases and its components. */
  Stream<String> parts(String folder) {
    Stream<String> components =
        Stream.ofNullable(edits.get(COMPONENTS))
            .flatMap(JsonNode::valueStream)
            .map(entry -> place(folder, entry.asText()));
    return Stream.concat(files.stream(), components).sorted();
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

  static boolean isRemote(String entry) {
    return REMOTE.matcher(entry).find();
  }

  private static String place(String folder, String entry) {
    if (isRemote(entry)) {
      return entry;
    }
    try {
      return FilenameUtils.separatorsToUnix(Path.of(folder).resolve(entry).normalize().toString());
    } catch (InvalidPathException notAPath) {
      return entry;
    }
  }
}
