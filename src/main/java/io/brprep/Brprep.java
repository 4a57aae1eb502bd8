package io.brprep;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.brprep.internal.assess.Preflight;
import io.brprep.internal.assess.proposal.Options;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.pipeline.FileRun;
import io.brprep.internal.source.cluster.StoredObjects;
import io.brprep.internal.source.files.Input;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Reviews MysqlFailoverGroup manifests from Java. It reads no file, socket or clock, prints nothing
 * and never exits. Instances are immutable, and each setting returns a new one.
 */
public final class Brprep {
  private static final String SOURCE = "manifests";

  private final String manifests;
  private final Optional<String> targetImage;
  private final Set<String> ignored;
  private final Function<FileRun, Report> comparison;

  private Brprep(
      String manifests,
      Optional<String> targetImage,
      Set<String> ignored,
      Function<FileRun, Report> comparison) {
    this.manifests = manifests;
    this.targetImage = targetImage;
    this.ignored = ignored;
    this.comparison = comparison;
  }

  /** Begins a review of the groups in a JSON or YAML text, as {@code kubectl apply} reads it. */
  public static Brprep of(String manifests) {
    return new Brprep(requireNonNull(manifests), Optional.empty(), Set.of(), FileRun::alone);
  }

  /**
   * Plans the move to an image or a bare tag, as {@code --target-image} does.
   *
   * @throws IllegalArgumentException if it is neither
   */
  public Brprep targetImage(String image) {
    if (!Image.isTarget(image)) {
      throw new IllegalArgumentException(image + " is not an image, a tag or a digest");
    }
    return new Brprep(
        manifests, Optional.of(image).filter(given -> !given.isEmpty()), ignored, comparison);
  }

  /**
   * Suppresses findings on purpose, as {@code --ignore} does. A reject stays.
   *
   * @throws IllegalArgumentException if no finding has one of the ids
   */
  public Brprep ignoring(String... ids) {
    for (String id : ids) {
      if (!Unchecked.isId(id)) {
        throw new IllegalArgumentException("no finding has the id " + id);
      }
    }
    return new Brprep(
        manifests,
        targetImage,
        Stream.concat(ignored.stream(), Arrays.stream(ids)).collect(toSet()),
        comparison);
  }

  /** Compares with the stored groups and their surroundings, as {@code --live} does. */
  public Brprep against(ClusterSnapshot snapshot) {
    var cluster =
        new StoredObjects(
            new ClusterOrigin("snapshot", ""),
            "default",
            snapshot.store(),
            Runnable::run,
            step -> {});
    return new Brprep(manifests, targetImage, ignored, run -> run.against(cluster));
  }

  /**
   * Runs the review. Input that cannot be read is reported in {@link Review#errors}.
   *
   * @param now the time against which certificates and leases are judged
   */
  public Review review(Instant now) {
    var options =
        new Options(
            targetImage, Optional.empty(), Optional.empty(), false, ignored, Optional.empty(), now);
    var run =
        new FileRun(
            new Preflight(options),
            List.of(SOURCE),
            List.of(Input.of(SOURCE, manifests)),
            Optional.empty());
    try {
      return new Review(comparison.apply(run).under(options));
    } catch (UnusableException e) {
      return new Review(Report.failed(SOURCE, e));
    }
  }
}
