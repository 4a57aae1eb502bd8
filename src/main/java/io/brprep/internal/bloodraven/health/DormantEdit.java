package io.brprep.internal.bloodraven.health;

import static io.brprep.internal.bloodraven.health.Runbook.step;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.PodTraits;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An edit that is stored and that no pod has, since the operator restarts nothing for it.
 *
 * @param subject the field with its item, and no value
 * @param sites those that a change restarts, and so gives it to
 */
public record DormantEdit(FieldPath field, String subject, List<String> sites) {

  /** The dormant edits that a proposal keeps, and that its restarts bring to life. */
  public static List<DormantEdit> wokenBy(
      Group stored, Group proposal, Set<String> restarted, RunningPods pods) {
    List<String> withPod =
        stored.sitesByName().keySet().stream().filter(site -> pods.pod(site).isPresent()).toList();
    Map<String, DormantEdit> edits = new LinkedHashMap<>();
    for (String site : withPod.stream().filter(restarted::contains).toList()) {
      for (PodDifference difference : pods.differences(site)) {
        // A zone is each site's own, so no other pod could have it.
        List<String> concerned =
            difference.trait().part() == PodTraits.Part.ZONE ? List.of(site) : withPod;
        if (!difference.restartsUnder(stored.strategy())
            && pods.outlives(difference, site, proposal)
            && concerned.stream().allMatch(other -> pods.lacks(other, difference.trait()))) {
          FieldPath field = difference.field(proposal, site);
          String subject = difference.subject(stored);
          edits.putIfAbsent(
              field + subject,
              new DormantEdit(
                  field, subject, concerned.stream().filter(restarted::contains).toList()));
        }
      }
    }
    return List.copyOf(edits.values());
  }

  public String describe() {
    return "the stored spec has an edit to %s that no pod has, and this change brings it to life on %s"
        .formatted(subject, Words.few(sites));
  }

  public List<String> next(Runbook runbook) {
    return List.of(
        step(
            "Find out who stored it, and whether it is still wanted",
            runbook.kubectl("get", runbook.self(), "-o", "yaml", "--show-managed-fields")),
        "Take it out of the spec before the change, or count it as a part of the change");
  }
}
