package io.brprep.internal.bloodraven.secrets;

import io.brprep.internal.core.Gap;
import io.brprep.internal.document.Cursor;

/** What becomes of a Secret when the object that delivers it is pruned. */
final class PrunedSecrets {
  private static final String WITHOUT_OWNER = "sealedsecrets.bitnami.com/skip-set-owner-references";

  private PrunedSecrets() {}

  static SecretUpdate update(SecretSource pruned) {
    if (takesItsSecretAlong(pruned)) {
      return SecretUpdate.DELETION;
    }
    var gap =
        new Gap(
            Gap.Cause.FAILED,
            "secret " + pruned.secret(),
            "its " + pruned.kind().noun() + " is deleted, and the Secret may go with it");
    return SecretUpdate.unknown(gap);
  }

  /** Kubernetes collects a Secret whose owner is gone. */
  private static boolean takesItsSecretAlong(SecretSource source) {
    Cursor object = Cursor.at(source.object());
    return switch (source.kind()) {
      case PLAIN, SOPS -> true;
      case SEALED ->
          !object.get("metadata.annotations").has(WITHOUT_OWNER)
              && !object.get("spec.template.metadata.annotations").has(WITHOUT_OWNER);
      case EXTERNAL ->
          object.get("spec.target.creationPolicy").text().orElse("Owner").equals("Owner");
      case CERTIFICATE -> false; // a flag of cert-manager itself decides
    };
  }
}
