package io.brprep.internal.bloodraven.rollout;

import io.brprep.internal.bloodraven.change.Change;
import java.util.List;

/**
 * What a change means to the group's users, in sentences. Nothing here is escaped yet.
 *
 * @param subject what happens to which group
 * @param withoutPlan what to say in place of the steps, if there are none
 */
public record Impact(
    String subject, String withoutPlan, String evicted, List<String> consequences) {
  public static Impact of(Rollout rollout, Change change) {
    var words = new ImpactWords(rollout, change);
    return new Impact(words.subject(), words.withoutPlan(), words.evicted(), words.consequences());
  }
}
