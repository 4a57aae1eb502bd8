package io.brprep.internal.bloodraven.group.decode;

import static java.util.stream.Collectors.joining;

import io.brprep.internal.bloodraven.group.PodTrouble;
import io.brprep.internal.bloodraven.group.PodTrouble.Kind;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.decode.Conditions;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds in a pod's status why it is not Ready. */
final class PodTroubles {
  private static final Set<String> STARTING = Set.of("", "ContainerCreating", "PodInitializing");

  private PodTroubles() {}

  /** Empty for a pod that is Ready. */
  static Optional<PodTrouble> of(Cursor pod) {
    if (pod.has("metadata.deletionTimestamp")) {
      return Optional.of(new PodTrouble(Kind.TERMINATING, "", "", 0));
    }
    if (Conditions.isReady(pod)) {
      return Optional.empty();
    }
    Cursor status = pod.field("status");
    Stream<PodTrouble> containers =
        Stream.of("initContainerStatuses", "containerStatuses")
            .flatMap(list -> status.field(list).items().stream())
            .filter(container -> !container.field("ready").isTrue())
            .map(PodTroubles::ofContainer);
    return Stream.concat(containers, Stream.of(ofWhole(status)))
        .min(Comparator.comparing(PodTrouble::kind));
  }

  private static PodTrouble ofWhole(Cursor status) {
    for (Cursor condition : status.field("conditions").items()) {
      if (condition.field("type").is("PodScheduled") && condition.field("status").is("False")) {
        return new PodTrouble(Kind.UNSCHEDULABLE, "", condition.field("message").textOrEmpty(), 0);
      }
    }
    return new PodTrouble(
        status.field("phase").is("Pending") ? Kind.PENDING : Kind.NOT_READY,
        "",
        Statuses.words(status),
        0);
  }

  private static PodTrouble ofContainer(Cursor container) {
    String name = container.field("name").textOrEmpty();
    long restarts = container.field("restartCount").integer().orElse(0L);
    Cursor waiting = container.get("state.waiting");
    Cursor ended =
        container.get("state.terminated").present().orElse(container.get("lastState.terminated"));
    boolean backsOff = waiting.field("reason").is("CrashLoopBackOff");
    if (!backsOff && !STARTING.contains(waiting.field("reason").textOrEmpty())) {
      return new PodTrouble(Kind.WAITING, name, Statuses.words(waiting), restarts);
    }
    if (ended.field("reason").is("OOMKilled")) {
      return new PodTrouble(Kind.OUT_OF_MEMORY, name, "OOMKilled", restarts);
    }
    Optional<Long> exitCode = ended.field("exitCode").integer().filter(code -> code != 0);
    if (backsOff || exitCode.isPresent()) {
      String detail =
          Stream.concat(
                  waiting.field("reason").text().stream(),
                  exitCode.map(code -> "exit code " + code).stream())
              .collect(joining(", "));
      return new PodTrouble(Kind.CRASHING, name, detail, restarts);
    }
    return new PodTrouble(Kind.NOT_READY, name, "", restarts);
  }
}
