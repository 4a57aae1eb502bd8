package io.brprep.internal.output;

import io.brprep.internal.assess.result.FailThreshold;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a renderer needs to know of the run, beyond its report.
 *
 * @param colored whether the formats that people read get colour
 * @param onTerminal whether a person is reading, who may want a finding's id for {@code --ignore}
 * @param policyFile the team's policy, if one was read
 * @param exclusions the globs that left paths out
 * @param thresholds what the user asked the run to fail on
 */
public record Presentation(
    boolean colored,
    boolean onTerminal,
    Optional<String> policyFile,
    List<String> exclusions,
    List<FailThreshold> thresholds) {
  public static final Presentation PLAIN =
      new Presentation(false, false, Optional.empty(), List.of(), List.of());

  /** Lines that name what narrowed the run. */
  List<String> scope() {
    List<String> lines = new ArrayList<>();
    policyFile.ifPresent(name -> lines.add("policy: " + name));
    if (!exclusions.isEmpty()) {
      lines.add("excluded: " + String.join(", ", exclusions));
    }
    return lines;
  }
}
