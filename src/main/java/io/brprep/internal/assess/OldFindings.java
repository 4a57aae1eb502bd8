package io.brprep.internal.assess;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.brprep.internal.assess.check.Checks;
import io.brprep.internal.assess.check.Subject;
import io.brprep.internal.bloodraven.group.Backup;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Unchecked;
import java.util.List;

/** The findings of a stored group, which tell what a change brings and what was there before. */
final class OldFindings {
  /** Two findings are the same if they say the same. So one whose value got worse is new. */
  private record Saying(Rule rule, String message) {}

  private final Multiset<Saying> unmatched = HashMultiset.create();

  private final List<Unchecked> unchecked;

  static OldFindings of(Subject unchanged) {
    return new OldFindings(Checks.run(unchanged), unchanged.group());
  }

  private OldFindings(Checks.Outcome checked, Group stored) {
    unchecked = checked.unchecked();
    checked.findings().forEach(finding -> unmatched.add(saying(finding, stored)));
  }

  /** Whether the stored group has this too. Each of its findings excuses only one. */
  boolean excuse(Finding finding, Group proposed) {
    return unmatched.remove(saying(finding, proposed));
  }

  boolean leftOpen(Unchecked entry) {
    return unchecked.contains(entry);
  }

  /** An item keeps its name when another is put before it, but not its index. */
  private static Saying saying(Finding finding, Group group) {
    String message = finding.message();
    for (Site site : group.sites()) {
      message = message.replace(site.path().toString(), "site " + site.name());
    }
    for (Backup.Profile profile : group.backup().profiles()) {
      message = message.replace(profile.path().toString(), "profile " + profile.name());
    }
    for (Backup.Schedule schedule : group.backup().schedules()) {
      message = message.replace(schedule.path().toString(), "schedule " + schedule.name());
    }
    return new Saying(finding.rule(), message);
  }
}
