package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.group.MyCnf;
import io.brprep.internal.bloodraven.group.Setting;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.core.RecentAnswers;
import io.brprep.internal.core.SecretValues;
import io.brprep.internal.mysql.Directive;
import io.brprep.internal.mysql.Mysqld;
import io.brprep.internal.mysql.OptionFile;
import io.brprep.internal.mysql.OptionLine;
import io.brprep.internal.mysql.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One my.cnf that the operator renders, the sites that get it, and how their mysqld reads it. */
final class SiteSettings {
  /**
   * An entry of mysqlConf that is in the file.
   *
   * @param overriddenBy a later line of the file for the same option
   */
  record Rendered(Setting entry, Directive directive, Optional<MyCnf.Line> overriddenBy) {}

  private record FileOnServer(List<OptionLine> lines, Mysqld server) {}

  /** The groups of a fleet share a few files, and reading one is a fifth of a group's work. */
  private static final RecentAnswers<FileOnServer, OptionFile> OPTION_FILES =
      new RecentAnswers<>(256, file -> new OptionFile(file.lines(), file.server()));

  private final Group group;
  private final List<Site> sites;
  private final List<Setting> entries;
  private final MyCnf myCnf;
  private final List<MyCnf.Line> lines;
  private final OptionFile options;
  private final List<Rendered> rendered = new ArrayList<>();

  /** The sites must have the same mysqlConf of their own, or none. */
  SiteSettings(Group group, List<Site> sites) {
    this.group = group;
    this.sites = sites;
    List<Setting> own = sites.isEmpty() ? List.of() : sites.get(0).settings();
    entries = Stream.concat(group.settings().stream(), own.stream()).toList();
    myCnf = sites.isEmpty() ? MyCnf.of(group) : MyCnf.of(group).at(sites.get(0));
    lines = myCnf.lines();
    options =
        OPTION_FILES.apply(
            new FileOnServer(
                lines.stream().map(line -> new OptionLine(line.key(), line.value())).toList(),
                new Mysqld(
                    group.image().flatMap(Image::version),
                    group.image().filter(Image::isOfficialMysql).isPresent(),
                    group.security().encryptedAtRest().isPresent())));
    for (int i = 0; i < lines.size(); i++) {
      Optional<Setting> entry = lines.get(i).entry();
      // Of a setting whose value a recording has masked, only the key can be judged.
      boolean judged =
          !lines.get(i).value().equals(SecretValues.MASK)
              || options.directive(i).reading() instanceof Reading.Unknown;
      if (entry.isPresent() && judged) {
        rendered.add(
            new Rendered(entry.get(), options.directive(i), options.overriding(i).map(lines::get)));
      }
    }
  }

  Group group() {
    return group;
  }

  List<Site> sites() {
    return sites;
  }

  MyCnf myCnf() {
    return myCnf;
  }

  OptionFile options() {
    return options;
  }

  List<Rendered> rendered() {
    return rendered;
  }

  /** The entries that are in the file and that no later line overrides. */
  List<Rendered> inForce() {
    return rendered.stream().filter(each -> each.overriddenBy().isEmpty()).toList();
  }

  List<Setting> entries(MyCnf.Fate fate) {
    return entries.stream().filter(entry -> myCnf.fate(entry) == fate).toList();
  }

  /** The entry that decides an option, unless the operator's line or MySQL's default does. */
  Optional<Setting> entryFor(String option) {
    return options.lineOf(option).flatMap(line -> lines.get(line).entry());
  }
}
