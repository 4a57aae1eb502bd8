package io.brprep.internal.assess.check;

import static java.util.stream.Collectors.toSet;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.group.Setting;
import io.brprep.internal.bloodraven.group.Status;
import io.brprep.internal.mysql.OptionLine;
import io.brprep.internal.mysql.Reading;
import java.util.Optional;
import java.util.Set;

/**
 * The settings that the sites already run with. mysqld has started on each, so it will again on the
 * same series, even where brprep's tables cannot judge the setting.
 *
 * @param sameOptions whether the next mysqld is of the same build and loads the same plugins
 */
record ProvenSettings(Set<OptionLine> lines, boolean sameOptions) {
  private static final ProvenSettings NONE = new ProvenSettings(Set.of(), false);

  static ProvenSettings of(Subject subject) {
    Optional<Group> running = subject.running().filter(stored -> runsItsSpec(stored, subject));
    Optional<Image> before = running.flatMap(Group::image);
    Optional<Image> after = subject.group().image();
    if (before.isEmpty() || after.isEmpty() || !isSameSeries(before.get(), after.get())) {
      return NONE;
    }
    Set<OptionLine> lines =
        new GroupSettings(running.get())
            .rendered().stream().map(each -> line(each.entry())).collect(toSet());
    Set<OptionLine> next = subject.group().allSettings().map(ProvenSettings::line).collect(toSet());
    boolean keepsPlugins =
        lines.stream().filter(line -> line.key().contains("plugin-load")).allMatch(next::contains);
    return new ProvenSettings(lines, keepsPlugins && isSameBuild(before.get(), after.get()));
  }

  /** Whether the running sites answer what the tables leave open about an entry. */
  boolean settles(Setting entry, Reading.Unjudged doubt) {
    return lines.contains(line(entry)) && (sameOptions || !doubt.doubtsTheKey());
  }

  /** Without a status, only the user's comparison says that the stored group runs. */
  private static boolean runsItsSpec(Group stored, Subject subject) {
    if (stored.status().isEmpty()) {
      return subject.cluster().isOffline() && subject.change().isPresent();
    }
    Status status = stored.status().get();
    return status.activeSite().isPresent()
        && stored.staleStatus().isEmpty()
        && status.runningUpdate().isEmpty()
        && status.stall().isEmpty()
        && !status.isQueuedForOperator()
        && !status.isOperatorRolling();
  }

  private static boolean isSameSeries(Image before, Image after) {
    if (before.version().isPresent() && after.version().isPresent()) {
      return before.version().get().sameSeries(after.version().get());
    }
    return before.equals(after) && !after.isFloating();
  }

  private static boolean isSameBuild(Image before, Image after) {
    return before.repository().equals(after.repository())
        || (before.isOfficialMysql() && after.isOfficialMysql());
  }

  static OptionLine line(Setting entry) {
    return new OptionLine(Setting.normalize(entry.written()), entry.value());
  }
}
