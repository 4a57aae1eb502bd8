package io.brprep.internal.bloodraven.change;

import static io.brprep.internal.bloodraven.change.ChangeClass.DRAINING;
import static io.brprep.internal.bloodraven.change.ChangeClass.IN_PLACE;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Comparators;
import io.brprep.internal.bloodraven.group.Group;
import java.util.stream.Stream;

/** The rows of the {@link CostTable} for fields that name a Secret. */
final class SecretCosts {
  private SecretCosts() {}

  /** The names are hashed as a set, so accounts that trade Secrets restart nothing. */
  static Cost credentials(EditInGroup c) {
    boolean operators = c.edit().path().shape().startsWith("spec.credentials.operatorSecret");
    return operators || !c.hashes().secretNames().isEmpty()
        ? c.roll("the Secrets' names and contents are part of the pod's hash")
        : c.dormant(IN_PLACE, "");
  }

  /** Adds the restart to the cost of an edit that brings or drops a hashed passphrase's Secret. */
  static Cost withPassphrase(EditInGroup c, Cost otherwise) {
    boolean changesTheSet =
        Stream.of(c.edit().before(), c.edit().after())
            .map(value -> passphraseName(c.edit(), value))
            .anyMatch(c.hashes().secretNames()::contains);
    if (!changesTheSet || otherwise.effect() == Cost.Effect.RESTARTS) {
      return otherwise;
    }
    String why = "operator 1.6 hashes every passphrase's Secret with the credentials";
    return c.restart(
        Comparators.max(DRAINING, otherwise.changeClass()),
        SiteScope.ALL,
        otherwise.changeClass() == IN_PLACE ? why : otherwise.reason() + "; " + why);
  }

  /** The name of a passphrase's Secret, if the edit is to such a name or to a whole profile. */
  private static String passphraseName(Edit edit, JsonNode value) {
    return edit.path().shape().endsWith(".passphraseSecret.name")
        ? value.asText()
        : value.at("/encryption/passphraseSecret/name").asText();
  }

  static Cost tls(EditInGroup c) {
    if (lacksTls(c.stored())) {
      return c.roll("with TLS on, plaintext clients are refused");
    }
    return c.roll(
        lacksTls(c.proposal())
            ? "the certificate is part of the pod's hash"
            : "the certificate is part of the pod's hash, and the new Secret is taken to hold"
                + " another one");
  }

  static Cost issuer(EditInGroup c) {
    return c.inEither(SecretCosts::lacksTls)
        ? tls(c)
        : EditInGroup.ignored(
            "the operator never reads issuerRef",
            "Change the issuer in the Certificate that fills the TLS Secret.");
  }

  private static boolean lacksTls(Group group) {
    return group.security().tlsSecret().isEmpty();
  }
}
