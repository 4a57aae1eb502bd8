package io.brprep.internal.assess.gate;

import io.brprep.internal.assess.evidence.Evidence;
import io.brprep.internal.kubernetes.values.GoDuration;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the gate takes from the evidence file. */
record Attested(
    Optional<Evidence> evidence, String changeDigest, Instant now, Duration maxEvidenceAge) {
  Answer communication() {
    return section(
        Evidence::communication,
        "communication",
        sent ->
            past(
                sent.sentAt(),
                "sentAt",
                time ->
                    sent.to().isEmpty()
                        ? Answer.failed("it was sent to nobody")
                        : Answer.met(
                            "sent to "
                                + String.join(", ", sent.to())
                                + " at "
                                + time
                                + aside(sent.reference()))));
  }

  Answer etcdSnapshot(Duration maxAge) {
    return section(
        Evidence::etcdSnapshot,
        "etcdSnapshot",
        snapshot ->
            snapshot
                .notApplicable()
                .map(reason -> notApplicable(snapshot, reason))
                .orElseGet(
                    () ->
                        past(
                            snapshot.takenAt(),
                            "takenAt",
                            taken -> taken(snapshot, taken, maxAge))));
  }

  private Answer notApplicable(Evidence.EtcdSnapshot snapshot, String reason) {
    return Stream.concat(snapshot.takenAt().stream(), snapshot.verifiedAt().stream())
        .filter(now::isBefore)
        .findFirst()
        .map(time -> Answer.failed(time + " is in the future"))
        .orElseGet(() -> Answer.met("not applicable: " + reason));
  }

  private Answer taken(Evidence.EtcdSnapshot snapshot, Instant taken, Duration maxAge) {
    if (taken.isBefore(now.minus(maxAge))) {
      return Answer.failed(
          "the snapshot of " + taken + " is older than " + GoDuration.format(maxAge));
    }
    if (!snapshot.offCluster()) {
      return Answer.failed("the snapshot is not attested to be off-cluster");
    }
    return past(
        snapshot.verifiedAt(),
        "verifiedAt",
        verified ->
            verified.isBefore(taken)
                ? Answer.failed("the verification at " + verified + " is older than the snapshot")
                : Answer.met(
                    "taken at "
                        + taken
                        + ", verified at "
                        + verified
                        + ", off-cluster"
                        + aside(snapshot.location())));
  }

  /** Whether somebody vouches for an endpoint that brprep cannot place. */
  Answer backupOffCluster() {
    return section(
        Evidence::backupOffCluster,
        "backup",
        offCluster ->
            offCluster
                ? Answer.met("off-cluster")
                : Answer.failed("the evidence says that it is inside"));
  }

  Answer rollback() {
    return exercise(Evidence::rollback, "rollback", "tested");
  }

  Answer drainRehearsal() {
    return exercise(Evidence::drainRehearsal, "drainRehearsal", "rehearsed");
  }

  private Answer exercise(
      Function<Evidence, Optional<Evidence.Exercise>> which, String key, String verb) {
    return section(
        which,
        key,
        done ->
            past(
                done.at(),
                verb + "At",
                time -> Answer.met(verb + " at " + time + aside(done.reference()))));
  }

  private <T> Answer section(
      Function<Evidence, Optional<T>> which, String key, Function<T, Answer> decide) {
    if (evidence.isEmpty()) {
      return Answer.unknown("no evidence was given; --evidence-template writes the file");
    }
    Optional<T> section = which.apply(evidence.get());
    Optional<String> change = evidence.get().change();
    if (section.isEmpty()) {
      return Answer.unknown("the evidence has nothing under " + key);
    }
    if (!change.equals(Optional.of(changeDigest))) {
      return Answer.failed(
          (change.isPresent()
                  ? "the evidence is for another change or cluster"
                  : "the evidence names no change")
              + "; this one is "
              + changeDigest);
    }
    return decide.apply(section.get());
  }

  private Answer past(Optional<Instant> time, String key, Function<Instant, Answer> decide) {
    if (time.isEmpty()) {
      return Answer.failed(key + " is not filled in");
    }
    if (time.get().isBefore(now.minus(maxEvidenceAge))) {
      return Answer.failed(
          "%s %s is older than %s (--max-evidence-age)"
              .formatted(key, time.get(), GoDuration.format(maxEvidenceAge)));
    }
    return time.get().isAfter(now)
        ? Answer.failed(key + " " + time.get() + " is in the future")
        : decide.apply(time.get());
  }

  private static String aside(Optional<String> text) {
    return text.map(given -> " (" + given + ")").orElse("");
  }
}
