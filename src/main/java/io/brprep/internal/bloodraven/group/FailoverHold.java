package io.brprep.internal.bloodraven.group;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a planned failover leaves behind when it cannot tell which site took writes. It keeps
 * automatic failover off until a person acknowledges it.
 *
 * @param run the failover's id, or empty
 * @param ambiguousSites those that may have taken writes
 */
public record FailoverHold(String run, List<String> ambiguousSites, String reason) {
  private static final String OUTCOME = "ManualRecoveryRequired";
  private static final Pattern RUN = Pattern.compile("\"runID\"\\s*:\\s*\"([^\"]*)\"");

  /**
   * The status shows it or, if the operator could not write that, its annotation on how the run
   * ended.
   */
  public static Optional<FailoverHold> on(Group group) {
    Optional<FailoverHold> reported = group.status().flatMap(Status::failoverHold);
    Optional<String> ending =
        Annotation.PLANNED_FAILOVER_TERMINAL.on(group).filter(text -> text.contains(OUTCOME));
    if (reported.isPresent() || ending.isEmpty()) {
      return reported;
    }
    Matcher run = RUN.matcher(ending.get());
    return Optional.of(new FailoverHold(run.find() ? run.group(1) : "", List.of(), OUTCOME));
  }
}
