package io.brprep.testing;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.document.Documents;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * An immutable manifest, made from a clean fixture by edits. Paths read {@code spec.sites.0.zone}.
 */
public record Sample(Generation generation, ObjectNode tree) {
  /** ledger-db/ledger, with candidates iad and pdx and a reader. It has no finding. */
  public static Sample good(Generation generation) {
    try {
      String text =
          Files.readString(Path.of("fixtures", generation.either("good.json", "good-1.8.yaml")));
      return new Sample(generation, (ObjectNode) yaml(text));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static JsonNode yaml(String text) {
    return Documents.parse("value:\n" + text.indent(2)).get(0).root().get("value");
  }

  /**
   * Sets a path to a value written in YAML. Missing parents are made; one past a list's end
   * appends.
   */
  public Sample with(String path, String yaml) {
    return with(path, yaml(yaml));
  }

  public Sample with(String path, JsonNode value) {
    return edit(
        path,
        (parent, last) -> {
          if (!(parent instanceof ArrayNode list)) {
            ((ObjectNode) parent).set(last, value);
          } else if (Integer.parseInt(last) == list.size()) {
            list.add(value);
          } else {
            list.set(Integer.parseInt(last), value);
          }
        });
  }

  public Sample without(String path) {
    return edit(
        path,
        (parent, last) -> {
          JsonNode removed =
              parent instanceof ArrayNode list
                  ? list.remove(Integer.parseInt(last))
                  : ((ObjectNode) parent).remove(last);
          requireNonNull(removed, path);
        });
  }

  /** Adds the status of a group at rest: this site is writable, and all others replicate. */
  public Sample runningOn(String active) {
    ObjectNode status = tree.objectNode().put("activeSite", active);
    ArrayNode sites = status.putArray("sites");
    for (JsonNode site : tree.at("/spec/sites")) {
      String name = site.get("name").asText();
      String state =
          name.equals(active)
              ? generation.either(
                  "{state: writable}", "{state: Writable, replication: NotApplicable}")
              : generation.either(
                  "{state: read-only, replicating: true, secondsBehindSource: 0}",
                  "{state: ReadOnly, replication: Healthy, secondsBehindSource: 0}");
      sites.add(((ObjectNode) yaml(state)).put("name", name));
    }
    status.set("conditions", yaml("[{type: Ready, status: 'True', reason: Healthy}]"));
    return with("status", status);
  }

  private Sample edit(String path, BiConsumer<JsonNode, String> change) {
    ObjectNode copy = tree.deepCopy();
    List<String> steps = Splitter.on('.').splitToList(path);
    JsonNode parent = copy;
    for (String step : steps.subList(0, steps.size() - 1)) {
      if (parent.isArray()) {
        parent = parent.get(Integer.parseInt(step));
      } else {
        parent = parent.has(step) ? parent.get(step) : ((ObjectNode) parent).putObject(step);
      }
    }
    change.accept(parent, steps.get(steps.size() - 1));
    return new Sample(generation, copy);
  }

  /** The manifest as indented JSON. */
  @Override
  public String toString() {
    return tree.toPrettyString();
  }
}
