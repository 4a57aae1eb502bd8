package io.brprep.internal.source.client;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** What a watch of ConfigMaps reports, as lines such as {@code [a=1, b=2]} and {@code regained}. */
final class Heard implements InformerListener {
  private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
  private final Map<String, String> values = new TreeMap<>();

  @Override
  public void listed(List<JsonNode> objects) {
    values.clear();
    objects.forEach(object -> values.put(name(object), object.at("/data/value").asText()));
    report();
  }

  @Override
  public void stored(JsonNode object) {
    values.put(name(object), object.at("/data/value").asText());
    report();
  }

  @Override
  public void deleted(JsonNode object) {
    values.remove(name(object));
    report();
  }

  private void report() {
    lines.add(values.entrySet().toString());
  }

  private static String name(JsonNode object) {
    return object.at("/metadata/name").asText();
  }

  @Override
  public void refused(String why) {
    lines.add("refused: " + why);
  }

  @Override
  public void lost(String why) {
    lines.add("lost: " + why);
  }

  @Override
  public void regained() {
    lines.add("regained");
  }

  String next() throws InterruptedException {
    String line = lines.poll(1, TimeUnit.MINUTES);
    assertThat(line).as("the watch's next report").isNotNull();
    return line;
  }

  /** Passes over the reports before this one. */
  void until(String line) throws InterruptedException {
    while (!next().equals(line)) {}
  }

  void assertNothingMore() throws InterruptedException {
    assertThat(lines.poll(500, TimeUnit.MILLISECONDS)).isNull();
  }
}
