package io.brprep.internal.bloodraven.health;

import static io.brprep.internal.bloodraven.health.Quoting.bracket;
import static io.brprep.internal.bloodraven.health.Quoting.saying;
import static io.brprep.internal.bloodraven.health.Runbook.step;

import io.brprep.internal.bloodraven.group.LongOperations.Keyring;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.core.Gap;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Whether each site's keyring is sealed. A pod has it in memory alone, and starts from the escrow.
 */
final class KeyringHealth {
  private static final String CONDITION = "EncryptionAtRestReady";

  private KeyringHealth() {}

  static void examine(Examination exam) {
    boolean expected =
        exam.group().security().encryptedAtRest().isPresent()
            && !exam.status().refusesEncryption()
            && !exam.says(CONDITION, "AllSitesSealed");
    if (exam.group().security().encryptedAtRest().isPresent()
        && exam.status().refusesEncryption()) {
      exam.found()
          .add(
              Symptom.of(
                  Reason.Kind.ENCRYPTION_REFUSED,
                  "the spec asks for encryption at rest, and the operator has refused to turn it on"
                      + " over existing data"));
    }
    for (String site : exam.group().sitesByName().keySet()) {
      Optional<Keyring> keyring =
          exam.status().operations().keyring(site).filter(known -> !known.phase().isEmpty());
      if (keyring.isPresent()) {
        examine(exam, keyring.get());
      } else if (expected) {
        exam.found()
            .cannotRuleOut(
                Reason.Kind.KEYRING_NOT_SEALED,
                site,
                new Gap(
                    Gap.Cause.UNTELLING,
                    "site " + site,
                    "the status does not say whether the keyring is sealed"));
      }
    }
    exam.status()
        .condition(CONDITION)
        .filter(Status.Condition::isFalse)
        .ifPresent(condition -> examine(exam, condition));
  }

  private static void examine(Examination exam, Keyring keyring) {
    String site = keyring.site();
    if (keyring.hasFailed()) {
      exam.found().add(new AtRisk(List.of(site), keyring.message()));
    } else if (keyring.isBeingSealed() || keyring.isRotating()) {
      exam.found()
          .add(
              Symptom.at(
                  site,
                  Reason.Kind.KEYRING_NOT_SEALED,
                  "the keyring of site "
                      + site
                      + " is not sealed yet"
                      + bracket(keyring.phase(), keyring.unsealReason())
                      + saying(keyring.message())));
    } else if (keyring.isSealed() && keyring.escrowSecret().isPresent()) {
      String name = keyring.escrowSecret().get();
      exam.found()
          .given(
              exam.source().storedSecret(exam.inNamespace(name)),
              Reason.Kind.KEYRING_AT_RISK,
              escrow -> {
                if (escrow.isEmpty()) {
                  exam.found().add(new AtRisk(List.of(site), "Secret " + name + " is gone"));
                }
              });
    }
  }

  /** The condition adds what the sites' own entries do not show. It need not name a site. */
  private static void examine(Examination exam, Status.Condition condition) {
    Reasons found = exam.found();
    boolean failed =
        exam.says(
            CONDITION,
            "KeyringFailed",
            "KeyringEscrowMissing",
            "KeyringEscrowCorrupt",
            "KeyringDigestMismatch");
    if (failed && !found.has(Reason.Kind.KEYRING_AT_RISK)) {
      found.add(new AtRisk(List.of(), condition.message()));
    } else if (exam.says(CONDITION, "KeyringNotSealed")
        && !found.has(Reason.Kind.KEYRING_AT_RISK, Reason.Kind.KEYRING_NOT_SEALED)) {
      found.add(
          Symptom.of(
              Reason.Kind.KEYRING_NOT_SEALED,
              "a keyring is not sealed yet" + saying(condition.message())));
    }
  }

  /**
   * A restart would lose a site's data.
   *
   * @param sites none if the operator does not say which
   */
  private record AtRisk(List<String> sites, String message) implements Reason {
    @Override
    public Kind kind() {
      return Kind.KEYRING_AT_RISK;
    }

    @Override
    public String describe() {
      return "the keyring of %s is not safe in escrow, so a restart loses that site's data%s"
          .formatted(sites.isEmpty() ? "a site" : "site " + sites.get(0), saying(message));
    }

    @Override
    public List<String> next(Runbook runbook) {
      List<String> steps = new ArrayList<>();
      steps.add(
          "Do not restart, evict or drain that site's pod, which may have the only copy of the"
              + " keys, and never set the phase by hand");
      steps.add(step("Read what the operator says of the escrow", runbook.describeGroup()));
      sites.forEach(
          site -> steps.add(step("Read what the sidecar says", runbook.logs(site, "sidecar"))));
      steps.add(
          "Rebuild the escrow Secret from the running pod, by the operator's runbook for a lost"
              + " escrow");
      steps.add(
          "Only if the pod is gone already, and another site is writable: delete the site's claim"
              + " and reclone it, which destroys its data");
      return steps;
    }
  }
}
