package io.brprep.internal.source.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import io.brprep.internal.bloodraven.change.ChangeDigest;
import io.brprep.internal.bloodraven.group.decode.StoredGroup;
import io.brprep.internal.bloodraven.secrets.Masks;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/**
 * Lets the evidence or the saved plan of a recorded call fit its replay. Their digests cover the
 * values that a recording masks, so the replay works out other digests.
 *
 * <p>The real digests must not be recorded: beside the rest of the spec, one would let anybody test
 * guesses at a password. A recording knows such a file by a hash of all its other text instead, and
 * has for each digest in it the one that the masked spec gives.
 */
final class StandInDigests {
  private static final Pattern DIGEST = Pattern.compile("sha256:[0-9a-f]{64}");

  private final Map<String, String> maskedByReal = new ConcurrentHashMap<>();
  private final List<String> files = new CopyOnWriteArrayList<>();

  void addFile(String text) {
    files.add(text);
  }

  void add(String real, String masked) {
    if (!real.equals(masked)) {
      maskedByReal.put(real, masked);
    }
  }

  /** Notes the digest by which a watch knows this group's spec. */
  void addGroup(JsonNode real, JsonNode masked) {
    if (Masks.isAnyIn(masked.path("spec"))) {
      add(ofSpec(real), ofSpec(masked));
    }
  }

  /** Whether any spec so far has had a value masked. */
  boolean areNeeded() {
    return !maskedByReal.isEmpty();
  }

  /** By a file's fingerprint, a stand-in for each of its digests, or an empty text for none. */
  Map<String, List<String>> table() {
    Map<String, List<String>> table = new TreeMap<>();
    for (String text : files) {
      List<String> standIns =
          DIGEST
              .matcher(text)
              .results()
              .map(real -> maskedByReal.getOrDefault(real.group(), ""))
              .toList();
      if (!standIns.stream().allMatch(String::isEmpty)) {
        table.put(fingerprint(text), standIns);
      }
    }
    return table;
  }

  /** The text with its stand-ins, if it is that of a file in the table. */
  static String replacedIn(String text, Map<String, List<String>> table) {
    Iterator<String> standIns = table.getOrDefault(fingerprint(text), List.of()).iterator();
    return DIGEST
        .matcher(text)
        .replaceAll(
            real -> {
              String standIn = standIns.hasNext() ? standIns.next() : "";
              return DIGEST.matcher(standIn).matches() ? standIn : real.group();
            });
  }

  /** White space is left out, since a checkout may change the line endings. */
  private static String fingerprint(String text) {
    String rest = CharMatcher.whitespace().removeFrom(DIGEST.matcher(text).replaceAll("sha256:"));
    return Hashing.sha256().hashString(rest, StandardCharsets.UTF_8).toString();
  }

  private static String ofSpec(JsonNode group) {
    return ChangeDigest.ofSpec(StoredGroup.decode(group).tree().path("spec"));
  }
}
