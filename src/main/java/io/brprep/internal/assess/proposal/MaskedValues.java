package io.brprep.internal.assess.proposal;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.rollout.Doubt;
import io.brprep.internal.bloodraven.secrets.Masks;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;
import io.brprep.internal.document.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Compares a file with a stored group whose secret values a recording has masked. */
final class MaskedValues {
  private MaskedValues() {}

  /**
   * Each such value is taken to stay as it is, and is a doubt, so that no all-clear rests on it.
   */
  static Proposal propose(
      Manifest manifest, JsonNode stored, Function<Manifest, Proposal> proposer) {
    List<FieldPath> uncompared = new ArrayList<>();
    JsonNode masked = Masks.like(stored, manifest.document().cursor(), uncompared::add);
    Proposal proposal =
        proposer.apply(
            new Manifest(
                manifest.source(),
                manifest.id(),
                new Document(masked, manifest.document().lines())));
    if (!manifest.source().isFile()) {
      return proposal; // the manifest is the stored group itself
    }
    return proposal.doubting(
        uncompared.stream()
            .filter(path -> path.isWithin(FieldPath.of("spec")))
            .map(MaskedValues::doubt)
            .toList());
  }

  private static Doubt doubt(FieldPath place) {
    String why = "the recording masks a secret value, so an edit to it is neither seen nor checked";
    return new Doubt.Unread(Doubt.Topic.PLAN, new Gap(Gap.Cause.FAILED, place.toString(), why));
  }
}
