package io.brprep.internal.assess.proposal;

import io.brprep.internal.bloodraven.admission.Admission;
import io.brprep.internal.bloodraven.admission.Bundled;
import io.brprep.internal.bloodraven.admission.Definition;
import io.brprep.internal.bloodraven.admission.GenerationEvidence;
import io.brprep.internal.bloodraven.admission.InstalledDefinition;
import io.brprep.internal.bloodraven.group.decode.StoredGroup;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UnusableException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The definition that judges a manifest, and the release whose behaviour is predicted.
 *
 * @param unchecked where the choice is not certain
 */
record OperatorChoice(
    Release release, Grounds grounds, Admission admission, List<Unchecked> unchecked) {
  /**
   * Takes the definition from --crd, else the cluster's, else a bundled one.
   *
   * @throws UnusableException if none of them knows the manifest's version
   */
  public static OperatorChoice of(
      Manifest manifest, Counterpart counterpart, InstalledDefinition installed, Options options) {
    Optional<Definition> supplied =
        installed instanceof InstalledDefinition.Read read
            ? Optional.of(options.definition().orElse(read.definition()))
            : options.definition();
    GenerationEvidence evidence = GenerationEvidence.in(manifest.tree());
    Release likely =
        supplied
            .map(Definition::release)
            .orElseGet(() -> likely(manifest, evidence, counterpart, installed));
    // The flag may tell 1.7 from 1.8, but cannot overrule a definition or a cluster's own group.
    boolean settled = supplied.isPresent() || !manifest.source().isFile();
    Release release =
        options
            .release()
            .filter(named -> !settled || named.generation() == likely.generation())
            .orElse(likely);

    List<Unchecked> unchecked = new ArrayList<>();
    if (installed instanceof InstalledDefinition.Unreadable unreadable) {
      Gap gap = unreadable.gap();
      unchecked.add(
          Unchecked.of("definition", gap).adding("the bundled definition judged instead"));
    }
    String version = GroupKind.versionIn(manifest.tree().path("apiVersion").asText());
    if (!Release.V1_8.servedVersions().contains(version)) {
      if (!settled) {
        throw new UnusableException(
            "line %s: brprep knows no version %s of %s; pass its definition with --crd, or use --live"
                .formatted(
                    manifest.document().lines().lineOf(FieldPath.of("apiVersion")).orElse(1),
                    version,
                    GroupKind.KIND));
      }
      String assumed = "hazards and plans assume operator " + release.label();
      unchecked.add(
          Unchecked.of(Unchecked.API_VERSION, new Gap(Gap.Cause.UNTELLING, version, assumed))
              .closingGate());
    }
    var admission = new Admission(supplied.orElseGet(() -> Bundled.definition(release)));
    Grounds grounds;
    if (options.release().equals(Optional.of(release))) {
      grounds = new Grounds.Named(release);
    } else if (supplied.isPresent()) {
      grounds = new Grounds.Defined(supplied.get().name());
    } else if (!manifest.source().isFile()
        || (counterpart instanceof Counterpart.Stored stored && stored.live())) {
      grounds = new Grounds.Stored();
    } else {
      grounds =
          release.generation() == evidence.generation()
              ? new Grounds.Written(evidence)
              : new Grounds.Served();
    }
    return new OperatorChoice(release, grounds, admission, unchecked);
  }

  /** The cluster's groups and API versions show the operator's release better than a file does. */
  private static Release likely(
      Manifest manifest,
      GenerationEvidence evidence,
      Counterpart counterpart,
      InstalledDefinition installed) {
    if (counterpart instanceof Counterpart.Stored stored && stored.live()) {
      return StoredGroup.releaseOf(stored.group());
    }
    if (!manifest.source().isFile()) {
      return StoredGroup.releaseOf(manifest.tree());
    }
    Generation written = evidence.generation();
    return installed instanceof InstalledDefinition.Unreadable unreadable
            && unreadable.version().isPresent()
        ? Release.serving(unreadable.version().get(), written)
        : written.release();
  }
}
