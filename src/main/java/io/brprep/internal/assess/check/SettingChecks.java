package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.MyCnf;
import io.brprep.internal.bloodraven.group.Setting;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.Words;
import io.brprep.internal.mysql.Directive;
import io.brprep.internal.mysql.OptionLine;
import io.brprep.internal.mysql.Reading;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Entries of mysqlConf that mysqld takes, and that do not suit the operator. One that several sites
 * inherit is reported once.
 */
final class SettingChecks {
  private static final String OWNED = "the operator owns this setting, and its value wins";

  private static final Pattern LOOPBACK =
      Pattern.compile("(?:(?:127\\.[0-9.]++|::1|localhost),?)++");

  private SettingChecks() {}

  static void ignored(SiteSettings file, Findings findings) {
    for (Setting entry : file.entries(MyCnf.Fate.MALFORMED)) {
      // Later operators refuse such an entry at admission.
      if (!file.group().has(Release.Trait.STRICT_ADMISSION)) {
        findings.about(
            entry.path(), "the operator drops an entry that cannot be one line of my.cnf");
      }
    }
    for (Setting entry : file.entries(MyCnf.Fate.FORCED)) {
      var written = new OptionLine(file.myCnf().key(entry.written()), entry.value());
      Optional<MyCnf.Line> forced = file.myCnf().forcedOver(entry);
      if (!alsoTurnsOn(written, forced.orElseThrow())
          && differs(file, file.options().tryLine(written), forced)) {
        findings.about(entry.path(), OWNED);
      }
    }
    for (SiteSettings.Rendered each : file.rendered()) {
      Directive directive = each.directive();
      if (directive.option().equals("server_id")
          || differs(file, directive, file.myCnf().onCommandLine(directive.option()))) {
        findings.about(each.entry().path(), OWNED);
      } else if (directive.reading().effective().isPresent()
          && differs(file, directive, each.overriddenBy())) {
        MyCnf.Line later = each.overriddenBy().orElseThrow();
        findings.about(
            each.entry().path(),
            "my.cnf is sorted, and its later line for " + Words.abridge(later.key()) + " wins",
            Optional.of("Write the key without a prefix, and only once."));
      }
    }
  }

  /** Not every forced option is a switch to mysqld, but 1 is meant as ON for all of them. */
  private static boolean alsoTurnsOn(OptionLine written, MyCnf.Line forced) {
    return written.key().equals(forced.key())
        && forced.value().equals(Reading.ON)
        && written.argument().orElse("on").matches("(?i)on|true|1");
  }

  /** Whether there is a line that wins, and it does something other than the user's. */
  private static boolean differs(SiteSettings file, Directive users, Optional<MyCnf.Line> winner) {
    return winner
        .map(line -> file.options().tryLine(new OptionLine(line.key(), line.value())))
        .filter(
            wins ->
                !wins.option().equals(users.option())
                    || !wins.reading().effective().equals(users.reading().effective()))
        .isPresent();
  }

  static void breaksReplay(SiteSettings file, Findings findings) {
    for (Setting entry : file.entries(MyCnf.Fate.DROPPED_FOR_REPLAY)) {
      findings.about(
          entry.path(), "it would break point-in-time recovery, so the operator drops it");
    }
    boolean pitr = file.group().backup().pitr().isPresent();
    for (SiteSettings.Rendered each : file.inForce()) {
      String option = Setting.normalize(each.directive().option());
      Optional<String> value = each.directive().reading().effective();
      if (value.isPresent() && MyCnf.breaksReplay(option, value.get(), pitr)) {
        findings.about(
            each.entry().path(), "a promoted replica or a replayed archive would lack data");
      }
    }
  }

  static void notDurable(SiteSettings file, Findings findings) {
    for (SiteSettings.Rendered each : file.inForce()) {
      if (each.directive().setsOtherThan("sync_binlog", "1")) {
        findings.about(
            each.entry().path(), "with any value but 1, a crash loses committed transactions");
      }
    }
  }

  static void unrunnable(Subject subject, GroupSettings settings, Findings findings) {
    settings.forEach(findings, file -> cannotServe(file, findings));
    MemoryChecks.bufferPool(subject, settings, findings);
  }

  private static void cannotServe(SiteSettings file, Findings findings) {
    for (SiteSettings.Rendered each : file.inForce()) {
      Directive directive = each.directive();
      if (directive.setsOtherThan("port", "3306")
          || directive.sets("skip_networking", Reading.ON)) {
        findings.about(
            each.entry().path(), "the probes and the operator reach mysqld on port 3306 only");
      } else if (directive.option().equals("bind_address")
          && directive.reading().effective().filter(LOOPBACK.asMatchPredicate()).isPresent()) {
        findings.about(
            each.entry().path(), "the probes and the operator cannot reach a loopback address");
      } else if (directive.setsOtherThan("innodb_force_recovery", "0")) {
        findings.about(
            each.entry().path(), "in forced recovery InnoDB refuses every write, a replica's too");
      }
    }
  }
}
