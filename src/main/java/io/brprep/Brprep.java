package io.brprep;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.brprep.internal.assess.proposal.Options;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.pipeline.Pipeline;
import io.brprep.internal.pipeline.load.FilesAgainstCluster;
import io.brprep.internal.pipeline.load.FilesAlone;
import io.brprep.internal.pipeline.load.ProposedFiles;
import io.brprep.internal.source.files.Input;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reviews MysqlFailoverGroup manifests from Java. It reads no file, socket or clock, prints nothing
 * and never exits. Instances are immutable, and each setting returns a new one.
 */
public final class Brprep {
  private static final String SOURCE = "manifests";

  private final String manifests;
  private final Options options;
  private final Optional<ClusterSnapshot> cluster;

  private Brprep(String manifests, Options options, Optional<ClusterSnapshot> cluster) {
    this.manifests = manifests;
    this.options = options;
    this.cluster = cluster;
  }

  /** Begins a review of the groups in a JSON or YAML text, as {@code kubectl apply} reads it. */
  public static Brprep of(String manifests) {
    return new Brprep(requireNonNull(manifests), Options.DEFAULT, Optional.empty());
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
        manifests,
        options.targeting(Optional.of(image).filter(given -> !given.isEmpty())),
        cluster);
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
        options.ignoring(
            Stream.concat(options.ignored().stream(), Arrays.stream(ids)).collect(toSet())),
        cluster);
  }

  /** Compares with the stored groups and their surroundings, as {@code --live} does. */
  public Brprep against(ClusterSnapshot snapshot) {
    return new Brprep(manifests, options, Optional.of(snapshot));
  }

  /**
   * Runs the review. Input that cannot be read is reported in {@link Review#errors}.
   *
   * @param now the time against which certificates and leases are judged
   */
  public Review review(Instant now) {
    var files =
        new ProposedFiles(List.of(SOURCE), List.of(Input.of(SOURCE, manifests)), Optional.empty());
    try (var pipeline =
        new Pipeline(options, () -> cluster.orElseThrow().source(), () -> now, step -> {})) {
      return new Review(
          cluster.isPresent()
              ? pipeline.runLive(new FilesAgainstCluster(files))
              : pipeline.runOffline(new FilesAlone(files)));
    } catch (UnusableException e) {
      return new Review(Report.failed(SOURCE, e));
    }
  }
}
