package io.brprep.internal.bloodraven.group;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The my.cnf that the operator renders for a site: its defaults, then the group's mysqlConf, then
 * the site's, less what it drops, and last the keys that it forces. A site drifts when this text
 * changes, and mysqld reads nothing else of mysqlConf.
 *
 * <p>A site's file is a view over the group's, so many sites with many keys do not cost their
 * product.
 */
public final class MyCnf {
  /**
   * One line. An empty value gives the bare key.
   *
   * @param entry the entry of mysqlConf that it comes from, unless it is the operator's
   */
  public record Line(String key, String value, Optional<Setting> entry) {}

  /** What becomes of an entry of mysqlConf. */
  public enum Fate {
    RENDERED,
    /** Its key or value cannot stand on one line. */
    MALFORMED,
    /** Another spelling of its key in the same map, or the site's own entry, takes its place. */
    REPLACED,
    /** It would break point-in-time recovery. */
    DROPPED_FOR_REPLAY,
    /** The operator forces this option. */
    FORCED
  }

  private final MyCnfRules rules;
  private final Map<String, Setting> groupEntries;
  private final Map<String, Setting> siteEntries;

  private MyCnf(
      MyCnfRules rules, Map<String, Setting> groupEntries, Map<String, Setting> siteEntries) {
    this.rules = rules;
    this.groupEntries = groupEntries;
    this.siteEntries = siteEntries;
  }

  /** The file of a site that has no mysqlConf of its own. */
  public static MyCnf of(Group group) {
    var rules = new MyCnfRules(group);
    return new MyCnf(rules, byKey(group.settings(), rules), Map.of());
  }

  /** The file of one of the same group's sites. */
  public MyCnf at(Site site) {
    return new MyCnf(rules, groupEntries, byKey(site.settings(), rules));
  }

  /** Entries come in byte order, so of two spellings the later wins. */
  private static Map<String, Setting> byKey(Collection<Setting> entries, MyCnfRules rules) {
    Map<String, Setting> byKey = new HashMap<>();
    for (Setting entry : entries) {
      if (MyCnfRules.fitsOnALine(entry)) {
        byKey.put(rules.key(entry.written()), entry);
      }
    }
    return byKey;
  }

  /** The key under which the operator writes one that is spelt this way. */
  public String key(String written) {
    return rules.key(written);
  }

  /** The keys that the site sets itself. Every other line is as in the group's file. */
  public Set<String> siteKeys() {
    return siteEntries.keySet();
  }

  public Optional<Line> line(String key) {
    Setting entry = entry(key);
    if (entry != null && fate(entry) == Fate.RENDERED) {
      return Optional.of(new Line(key, entry.value(), Optional.of(entry)));
    }
    return Optional.ofNullable(rules.forced().getOrDefault(key, rules.defaults().get(key)))
        .map(value -> new Line(key, value, Optional.empty()));
  }

  /** The whole file, in its order. */
  public List<Line> lines() {
    return Stream.of(rules.defaults(), rules.forced(), groupEntries, siteEntries)
        .flatMap(source -> source.keySet().stream())
        .distinct()
        .sorted()
        .flatMap(key -> line(key).stream())
        .toList();
  }

  public Fate fate(Setting entry) {
    if (!MyCnfRules.fitsOnALine(entry)) {
      return Fate.MALFORMED;
    }
    String key = key(entry.written());
    if (!entry.equals(entry(key))) {
      return Fate.REPLACED;
    }
    if (rules.forcedKeyIn(key).isPresent()) {
      return Fate.FORCED;
    }
    return rules.dropsForReplay(key, entry.value()) ? Fate.DROPPED_FOR_REPLAY : Fate.RENDERED;
  }

  /** The operator's line that stands in place of an entry whose fate is {@link Fate#FORCED}. */
  public Optional<Line> forcedOver(Setting entry) {
    return rules.forcedKeyIn(key(entry.written())).flatMap(this::line);
  }

  /** What the operator also passes to mysqld as a flag, which outranks the file. */
  public Optional<Line> onCommandLine(String option) {
    String key = Setting.normalize(option);
    return Optional.ofNullable(rules.commandLine().get(key))
        .map(value -> new Line(key, value, Optional.empty()));
  }

  /** Whether an option leaves transactions out of replication or, with PITR, out of a replay. */
  public static boolean breaksReplay(String option, String value, boolean pitr) {
    return MyCnfRules.breaksReplay(option, value, pitr);
  }

  private @Nullable Setting entry(String key) {
    return siteEntries.getOrDefault(key, groupEntries.get(key));
  }
}
