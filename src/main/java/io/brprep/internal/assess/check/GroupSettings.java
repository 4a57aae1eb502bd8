package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.core.Gap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Each different my.cnf of a group, read once for all the checks. */
final class GroupSettings {
  /**
   * No admitted group has more sites. It keeps many sites with many keys from costing their
   * product.
   */
  static final int MOST_FILES = 16;

  private final List<SiteSettings> files = new ArrayList<>();
  private final boolean complete;

  GroupSettings(Group group) {
    List<Site> plain = group.sites().stream().filter(site -> site.settings().isEmpty()).toList();
    List<Site> tuned = group.sites().stream().filter(site -> !site.settings().isEmpty()).toList();
    if (!group.settings().isEmpty() && (!plain.isEmpty() || tuned.isEmpty())) {
      files.add(new SiteSettings(group, plain));
    }
    tuned.stream()
        .limit(MOST_FILES)
        .forEach(site -> files.add(new SiteSettings(group, List.of(site))));
    complete = tuned.size() <= MOST_FILES;
  }

  /** The entries that are in any of the files. */
  List<SiteSettings.Rendered> rendered() {
    return files.stream().flatMap(file -> file.rendered().stream()).toList();
  }

  /** Gives a check each file that has an entry of mysqlConf behind it. */
  void forEach(Findings findings, Consumer<SiteSettings> check) {
    files.forEach(check);
    if (!complete) {
      findings.cannotTell(
          new Gap(Gap.Cause.UNTELLING, "spec.sites", "only the first 16 sites' mysqlConf is read"));
    }
  }
}
