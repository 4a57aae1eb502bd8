package io.brprep.internal.assess.proposal;

import io.brprep.internal.assess.evidence.GateTerms;
import io.brprep.internal.bloodraven.admission.Definition;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.kubernetes.apply.ApplyFlags;
import java.util.Optional;
import java.util.Set;

/**
 * What a run is asked to do, beyond which groups to read.
 *
 * @param targetImage an image or a bare tag, as one more edit
 * @param whatIf an operation to plan, in the place of a target image
 * @param apply how the user says that the files are applied
 * @param release the operator's release, if the user named one
 * @param definition a definition that judges instead of the bundled or installed one
 * @param coreOnly whether admission is the nine rules alone
 * @param ignored the ids of the findings and the SKIPs that the user waives
 * @param newOnly whether a finding that the stored group has too is suppressed
 */
public record Options(
    Optional<String> targetImage,
    Optional<WhatIf> whatIf,
    ApplyFlags apply,
    Optional<Release> release,
    Optional<Definition> definition,
    boolean coreOnly,
    Set<String> ignored,
    boolean newOnly,
    Optional<GateTerms> gate) {
  /** What a call with no flag asks for. */
  public static final Options DEFAULT =
      new Options(
          Optional.empty(),
          Optional.empty(),
          new ApplyFlags.Unstated(),
          Optional.empty(),
          Optional.empty(),
          false,
          Set.of(),
          false,
          Optional.empty());

  public Options targeting(Optional<String> image) {
    return new Options(image, whatIf, apply, release, definition, coreOnly, ignored, newOnly, gate);
  }

  public Options ignoring(Set<String> ids) {
    return new Options(
        targetImage, whatIf, apply, release, definition, coreOnly, ids, newOnly, gate);
  }

  public Options applying(ApplyFlags flags) {
    return new Options(
        targetImage, whatIf, flags, release, definition, coreOnly, ignored, newOnly, gate);
  }

  public Options gatedBy(GateTerms terms) {
    return new Options(
        targetImage,
        whatIf,
        apply,
        release,
        definition,
        coreOnly,
        ignored,
        newOnly,
        Optional.of(terms));
  }

  /** With no target image and no operation. */
  public Options withoutEdits() {
    return with(Optional.empty());
  }

  public Options asking(WhatIf operation) {
    return with(Optional.of(operation));
  }

  private Options with(Optional<WhatIf> operation) {
    return new Options(
        Optional.empty(), operation, apply, release, definition, coreOnly, ignored, newOnly, gate);
  }
}
