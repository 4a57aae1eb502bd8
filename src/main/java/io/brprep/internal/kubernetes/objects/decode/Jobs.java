package io.brprep.internal.kubernetes.objects.decode;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.Job;
import java.util.List;
import java.util.Optional;

/** Converts Jobs. */
public final class Jobs {
  private static final long DEFAULT_BACKOFF_LIMIT = 6;

  /** The exit codes of a container that SIGKILL or SIGTERM has ended. */
  private static final List<Long> KILLED = List.of(137L, 143L);

  private Jobs() {}

  public static Job job(JsonNode object) {
    Cursor job = Cursor.at(object);
    Cursor spec = job.field("spec");
    long failed =
        job.get("status.failed").integer().orElse(0L)
            + job.get("status.uncountedTerminatedPods.failed").items().size();
    long limit = spec.field("backoffLimit").integer().orElse(DEFAULT_BACKOFF_LIMIT);
    Optional<Long> perIndex = spec.field("backoffLimitPerIndex").integer();
    // The status does not say which indexes have had failures, so one may have had them all.
    long retries = Math.min(limit, perIndex.orElse(limit)) - failed;
    boolean onlyIndexesCount = perIndex.isPresent() && limit == Integer.MAX_VALUE;
    return new Job(retries, onlyIndexesCount, onEviction(spec.get("podFailurePolicy.rules")));
  }

  /**
   * The first rule that matches decides. An evicted pod surely has the condition DisruptionTarget,
   * and may have the exit code of either signal.
   */
  private static Job.OnEviction onEviction(Cursor rules) {
    boolean mayCount = false;
    for (Cursor rule : rules.items()) {
      boolean surelyMatches =
          rule.field("onPodConditions").items().stream().anyMatch(Jobs::isDisruption);
      if (!surelyMatches && !mayMatchASignal(rule.field("onExitCodes"))) {
        continue;
      }
      Cursor action = rule.field("action");
      if (!action.is("Ignore") && !action.is("Count")) {
        return Job.OnEviction.FAILS;
      }
      mayCount |= action.is("Count");
      if (surelyMatches) {
        return mayCount ? Job.OnEviction.COUNTS : Job.OnEviction.IGNORES;
      }
    }
    return Job.OnEviction.COUNTS;
  }

  private static boolean isDisruption(Cursor pattern) {
    return pattern.field("type").is("DisruptionTarget")
        && pattern.field("status").text().orElse("True").equals("True");
  }

  private static boolean mayMatchASignal(Cursor onExitCodes) {
    List<Long> codes =
        onExitCodes.field("values").items().stream()
            .flatMap(code -> code.integer().stream())
            .toList();
    return onExitCodes.field("operator").is("NotIn")
        ? !codes.containsAll(KILLED)
        : codes.stream().anyMatch(KILLED::contains);
  }
}
