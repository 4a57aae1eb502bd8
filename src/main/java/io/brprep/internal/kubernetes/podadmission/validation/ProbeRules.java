package io.brprep.internal.kubernetes.podadmission.validation;

import io.brprep.internal.document.Cursor;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rules for a container's probes and lifecycle hooks. */
final class ProbeRules {
  private static final String READINESS = "readinessProbe";
  private static final List<String> PROBES = List.of("livenessProbe", READINESS, "startupProbe");
  private static final List<String> HOOKS = List.of("postStart", "preStop");
  private static final List<String> COUNTS =
      List.of(
          "initialDelaySeconds",
          "timeoutSeconds",
          "periodSeconds",
          "successThreshold",
          "failureThreshold");
  private static final Predicate<String> HEADER =
      Pattern.compile("[-A-Za-z0-9]++").asMatchPredicate();

  private ProbeRules() {}

  static void check(Cursor container, long gracePeriodSeconds, Faults faults) {
    for (String kind : PROBES) {
      if (container.has(kind)) {
        checkProbe(container.field(kind), kind.equals(READINESS), faults);
      }
    }
    Cursor lifecycle = container.field("lifecycle");
    faults.knowsOnly(lifecycle, HOOKS);
    for (String kind : HOOKS) {
      if (lifecycle.has(kind)) {
        checkHandler(lifecycle.field(kind), "sleep", faults);
        faults.within(lifecycle.field(kind).get("sleep.seconds"), 0, gracePeriodSeconds);
      }
    }
  }

  /** An init container that runs to its end has neither probes nor hooks. */
  static void forbid(Cursor container, Faults faults) {
    Stream.concat(PROBES.stream(), Stream.of("lifecycle"))
        .filter(container::has)
        .forEach(
            field ->
                faults.refuse(
                    container.field(field),
                    "an init container takes this only with restartPolicy Always"));
  }

  private static void checkProbe(Cursor probe, boolean isReadiness, Faults faults) {
    checkHandler(probe, "grpc", faults);
    if (probe.has("grpc")) {
      PortRules.checkNumber(probe.get("grpc.port"), faults);
    }
    COUNTS.forEach(count -> faults.within(probe.field(count), 0, Integer.MAX_VALUE));
    Cursor gracePeriod = probe.field("terminationGracePeriodSeconds");
    faults.within(gracePeriod, 1, Long.MAX_VALUE);
    if (isReadiness && gracePeriod.exists()) {
      faults.refuse(gracePeriod, "a readiness probe does not take this");
    }
    if (!isReadiness && probe.field("successThreshold").integer().orElse(1L) > 1) {
      faults.refuse(probe.field("successThreshold"), "must be 1 in this kind of probe");
    }
  }

  /** Probes and hooks share three kinds of handler, and each has one kind of its own. */
  private static void checkHandler(Cursor handler, String ownKind, Faults faults) {
    faults.exactlyOne(handler, List.of("exec", "httpGet", "tcpSocket", ownKind));
    if (handler.has("exec") && handler.get("exec.command").items().isEmpty()) {
      faults.refuse(handler.get("exec.command"), "is required");
    }
    if (handler.has("httpGet")) {
      PortRules.checkNumberOrName(handler.get("httpGet.port"), faults);
      faults.oneOf(handler.get("httpGet.scheme"), "HTTP", "HTTPS");
      handler
          .get("httpGet.httpHeaders")
          .items()
          .forEach(
              header ->
                  faults.required(header.field("name"), HEADER, "the name of an HTTP header"));
    }
    if (handler.has("tcpSocket")) {
      PortRules.checkNumberOrName(handler.get("tcpSocket.port"), faults);
    }
  }
}
