package io.brprep.internal.assess.check;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Setting;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.SecretValues;
import io.brprep.internal.core.Words;
import io.brprep.internal.mysql.Directive;
import io.brprep.internal.mysql.FixedAtInitialisation;
import io.brprep.internal.mysql.OptionLine;
import io.brprep.internal.mysql.Reading;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Entries of mysqlConf on which mysqld does not start, or which it reads as nobody meant them. */
final class StartChecks {
  private static final String WILL_NOT_START = "mysqld will not start";

  private StartChecks() {}

  static void unknown(Subject subject, GroupSettings settings, Findings findings) {
    settings.forEach(findings, file -> refusedKeys(file, findings));
    noteUnjudged(subject, settings, Reading.Unjudged::doubtsTheKey, findings);
  }

  static void invalid(Subject subject, GroupSettings settings, Findings findings) {
    settings.forEach(findings, file -> refusedValues(file, findings));
    noteUnjudged(subject, settings, doubt -> !doubt.doubtsTheKey(), findings);
  }

  private static void refusedKeys(SiteSettings file, Findings findings) {
    for (SiteSettings.Rendered each : file.rendered()) {
      if (each.directive().reading() instanceof Reading.Unknown unknown) {
        Setting entry = each.entry();
        String key = each.directive().option().equals("sql_mode") ? "" : entry.written() + " ";
        findings.about(entry.path(), WILL_NOT_START + ": " + key + unknown.why());
      }
    }
  }

  private static void refusedValues(SiteSettings file, Findings findings) {
    for (SiteSettings.Rendered each : file.rendered()) {
      if (each.directive().reading() instanceof Reading.Invalid invalid) {
        Setting entry = each.entry();
        // The reason may quote a part of the value.
        findings.about(
            entry.path(),
            entry.isSecret()
                ? WILL_NOT_START + " on " + SecretValues.HIDDEN
                : WILL_NOT_START + " on " + quoted(entry) + ": " + invalid.why());
      }
    }
  }

  private static void noteUnjudged(
      Subject subject,
      GroupSettings settings,
      Predicate<Reading.Unjudged> concernsTheRule,
      Findings findings) {
    Supplier<ProvenSettings> proven = Suppliers.memoize(() -> ProvenSettings.of(subject));
    Supplier<Predicate<Setting>> isBrought = Suppliers.memoize(() -> broughtBy(subject));
    for (SiteSettings.Rendered each : settings.rendered()) {
      if (each.directive().reading() instanceof Reading.Unjudged doubt
          && concernsTheRule.test(doubt)
          && !proven.get().settles(each.entry(), doubt)) {
        Gap.Cause cause =
            isBrought.get().test(each.entry()) ? Gap.Cause.UNTRIED : Gap.Cause.UNTELLING;
        findings.cannotTell(new Gap(cause, each.entry().written(), doubt.why()));
        findings.settleBy("start this image with the setting on a test group");
      }
    }
  }

  /** The settings that a stored group does not have yet. */
  private static Predicate<Setting> broughtBy(Subject subject) {
    if (subject.running().isEmpty()) {
      return entry -> false;
    }
    Set<OptionLine> stored =
        subject.running().get().allSettings().map(ProvenSettings::line).collect(toSet());
    return entry -> !stored.contains(ProvenSettings.line(entry));
  }

  static void misread(SiteSettings file, Findings findings) {
    for (SiteSettings.Rendered each : file.inForce()) {
      if (each.directive().reading() instanceof Reading.Misread misread) {
        Setting entry = each.entry();
        findings.about(
            entry.path(),
            entry.isSecret()
                ? "mysqld starts on " + SecretValues.HIDDEN + ", but does not take it as written"
                : "mysqld starts on " + quoted(entry) + ", but " + misread.why());
      }
    }
  }

  private static String quoted(Setting entry) {
    return entry.value().isEmpty() ? "a key without a value" : Words.quote(entry.value());
  }

  /** Only a create is known to have no tables yet. */
  static void timeZoneWithoutTables(Subject subject, GroupSettings settings, Findings findings) {
    if (subject.running().isPresent()) {
      return;
    }
    for (SiteSettings.Rendered each : settings.rendered()) {
      Directive directive = each.directive();
      if (each.overriddenBy().isEmpty()
          && directive.option().equals("default_time_zone")
          && directive.reading() instanceof Reading.Unjudged) {
        findings.about(
            each.entry().path(),
            "a new group has no time zone tables, so mysqld starts on "
                + quoted(each.entry())
                + " only if the image loads them first, as the official one does");
      }
    }
  }

  /** A new site is cloned, so its data is made as the active site's was. */
  static void initOnly(Subject subject, Findings findings) {
    Group group = subject.group();
    Optional<Group> stored = subject.running();
    if (stored.isEmpty() || !(mayFixData(group) || mayFixData(stored.get()))) {
      return;
    }
    Optional<Site> donor = stored.get().activeSite().flatMap(stored.get()::site);
    for (Site site : group.sites().stream().limit(GroupSettings.MOST_FILES).toList()) {
      List<Site> source = stored.get().site(site.name()).or(() -> donor).stream().toList();
      var before = new SiteSettings(stored.get(), source);
      var after = new SiteSettings(group, List.of(site));
      for (FixedAtInitialisation fixed : FixedAtInitialisation.values()) {
        compare(fixed, before, after, findings);
      }
    }
  }

  /** Spares most groups the reading of a file for each site. */
  private static boolean mayFixData(Group group) {
    return group.allSettings().anyMatch(entry -> FixedAtInitialisation.isNamedBy(entry.written()));
  }

  private static void compare(
      FixedAtInitialisation fixed, SiteSettings before, SiteSettings after, Findings findings) {
    String option = fixed.option();
    switch (fixed.fit(before.options(), after.options())) {
      case REFUSED -> {
        FieldPath field =
            after.entryFor(option).or(() -> before.entryFor(option)).orElseThrow().path();
        findings.about(
            field,
            "%s: the data was made with %s = %s, and this would make it %s"
                .formatted(
                    WILL_NOT_START,
                    option,
                    Words.abridge(fixed.valueIn(before.options())),
                    Words.abridge(fixed.valueIn(after.options()))));
      }
      case UNTOLD ->
          findings.cannotTell(
              new Gap(Gap.Cause.UNTELLING, option, "it depends on the size of the data files"));
      case STARTS -> {}
    }
  }
}
