package io.brprep.internal.cli.flags;

import io.brprep.internal.assess.result.FailThreshold;
import io.brprep.internal.bloodraven.release.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What judges a group, which findings count, and what fails a run. */
public final class PolicyFlags {
  public static final String DEFAULT_FILE = ".brprep.yaml";

  /** The values of {@code --admission}. */
  public enum Admission {
    FULL,
    CORE
  }

  @Option(
      names = "--operator-version",
      paramLabel = "X.Y",
      converter = Converters.Releases.class,
      description = "1.6, 1.7 or 1.8; by default told from the fields.")
  public Optional<Release> operatorVersion = Optional.empty();

  @Option(
      names = "--crd",
      paramLabel = "FILE",
      description = "Let this CustomResourceDefinition judge.")
  public Optional<String> crd = Optional.empty();

  @Option(
      names = "--admission",
      paramLabel = "MODE",
      converter = Converters.Admissions.class,
      description =
          "full (default), or core for only the nine basic rules on credentials, sites and timers.")
  public Admission admission = Admission.FULL;

  @Option(
      names = "--ignore",
      paramLabel = "ID",
      split = ",",
      converter = Converters.Rules.class,
      description = "Suppress these findings, or let these SKIPs pass --fail-on.")
  public List<@Nullable String> ignore = new ArrayList<>();

  @Option(
      names = "--fail-on",
      paramLabel = "WHAT",
      split = ",",
      converter = Converters.Thresholds.class,
      description =
          "Exit 3 on defect, risk or advice, on in_place, replacement, draining or destructive"
              + " (each: or worse), on blocked, or on unchecked.")
  public List<FailThreshold> failOn = new ArrayList<>();

  @Option(
      names = "--new-only",
      description =
          "Suppress the findings that the stored group has too, and hide unchanged groups.")
  public boolean newOnly;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      converter = Converters.NoneIfEmpty.class,
      description =
          "The team's policy; by default the nearest " + DEFAULT_FILE + " in the git repository.")
  public Optional<String> config = Optional.empty();

  public Set<String> ignored() {
    return ignore.stream().filter(Objects::nonNull).collect(Collectors.toSet());
  }
}
