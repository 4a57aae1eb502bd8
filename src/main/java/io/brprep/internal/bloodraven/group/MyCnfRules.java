package io.brprep.internal.bloodraven.group;

import com.google.common.base.CharMatcher;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.mysql.OptionPrefix;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the operator puts into a group's my.cnf, and what it keeps out. */
final class MyCnfRules {
  private static final String ON = "ON";
  private static final Map<String, String> DEFAULTS =
      Map.ofEntries(
          Map.entry("binlog-expire-logs-seconds", "1209600"),
          Map.entry("character-set-server", "utf8mb4"),
          Map.entry("collation-server", "utf8mb4_unicode_ci"),
          Map.entry("default-storage-engine", "InnoDB"),
          Map.entry("innodb-file-per-table", "1"),
          Map.entry("innodb-flush-log-at-trx-commit", "2"),
          Map.entry("innodb-flush-method", "O_DIRECT"),
          Map.entry("log-bin-trust-function-creators", "1"),
          Map.entry("max-allowed-packet", "64M"),
          Map.entry("max-connect-errors", "1000000"),
          Map.entry("max-connections", "500"),
          Map.entry("skip-name-resolve", ""),
          Map.entry("sync-binlog", "1"),
          Map.entry("thread-cache-size", "50"));
  private static final Map<String, String> TLS_DEFAULTS =
      Map.of(
          "require-secure-transport", ON,
          "ssl-ca", "/etc/mysql/tls/ca.crt",
          "ssl-cert", "/etc/mysql/tls/tls.crt",
          "ssl-key", "/etc/mysql/tls/tls.key");
  private static final Map<String, String> FORCED =
      Map.of(
          "enforce-gtid-consistency", ON,
          "gtid-mode", ON,
          "log-bin", "/var/lib/mysql/mysql-bin",
          "log-replica-updates", ON,
          "partial-revokes", ON,
          "plugin-load-add", "mysql_clone.so",
          "skip-replica-start", ON);
  private static final Map<String, String> ON_COMMAND_LINE =
      Map.of(
          "read-only", ON,
          "relay-log", "/var/lib/mysql/mysql-relay-bin",
          "relay-log-index", "/var/lib/mysql/mysql-relay-bin.index");
  private static final Map<Group.Coverage, String> ENCRYPTION_KEYS =
      Map.of(
          Group.Coverage.TABLES, "default-table-encryption",
          Group.Coverage.PRIVILEGE_CHECK, "table-encryption-privilege-check",
          Group.Coverage.REDO_LOG, "innodb-redo-log-encrypt",
          Group.Coverage.UNDO_LOG, "innodb-undo-log-encrypt",
          Group.Coverage.BINARY_LOG, "binlog-encryption");
  private static final Map<String, String> CURRENT_NAMES =
      Map.of(
          "log-slave-updates", "log-replica-updates",
          "skip-slave-start", "skip-replica-start",
          "slave-preserve-commit-order", "replica-preserve-commit-order");

  /** It adds to the list of plugins, so it cannot displace the operator's own. */
  private static final String MORE_PLUGINS = "loose-plugin-load-add";

  private static final Pattern KEY = Pattern.compile("[A-Za-z0-9_.-]+");
  private static final CharMatcher ENDS_LINE = CharMatcher.anyOf("\r\n\0");
  private static final Pattern FILTER =
      Pattern.compile("replicate-(do|ignore|wild)-.*|replicate-rewrite-db|binlog-(do|ignore)-db");
  private static final Map<String, String> NEEDED_FOR_REPLAY =
      Map.of("binlog-format", "ROW", "binlog-row-image", "FULL");

  private final Map<String, String> defaults = new HashMap<>(DEFAULTS);
  private final Map<String, String> forced = new HashMap<>(FORCED);
  private final Map<String, String> commandLine = new HashMap<>();
  private final boolean readsOldNames;
  private final boolean guardsReplay;

  MyCnfRules(Group group) {
    Optional<Backup.Pitr> pitr = group.backup().pitr();
    Group.Security security = group.security();
    readsOldNames = group.has(Release.Trait.FORCES_MORE_KEYS);
    guardsReplay = group.has(Release.Trait.GUARDS_REPLAY) && pitr.isPresent();

    if (security.tlsSecret().isPresent()) {
      defaults.putAll(TLS_DEFAULTS);
    }
    pitr.flatMap(Backup.Pitr::maxBinlogSize)
        .ifPresent(size -> defaults.put("max-binlog-size", size));
    if (group.has(Release.Trait.FORCES_MORE_KEYS)) {
      forced.put("replica-preserve-commit-order", ON);
      commandLine.putAll(ON_COMMAND_LINE);
      security.tlsSecret().ifPresent(unused -> commandLine.putAll(TLS_DEFAULTS));
    }
    if (security.encryptedAtRest().isPresent()) {
      ENCRYPTION_KEYS.forEach(
          (part, key) -> forced.put(key, security.coverage().contains(part) ? ON : "OFF"));
    }
  }

  Map<String, String> defaults() {
    return defaults;
  }

  Map<String, String> forced() {
    return forced;
  }

  Map<String, String> commandLine() {
    return commandLine;
  }

  /** The key under which an entry is written. */
  String key(String written) {
    String key = Setting.normalize(written);
    if (readsOldNames) {
      for (String name : OptionPrefix.namesIn(key)) {
        if (CURRENT_NAMES.containsKey(name)) {
          return key.substring(0, key.length() - name.length()) + CURRENT_NAMES.get(name);
        }
      }
    }
    return key;
  }

  /** The forced key that this key is, or has behind its prefixes. */
  Optional<String> forcedKeyIn(String key) {
    return key.equals(MORE_PLUGINS)
        ? Optional.empty()
        : OptionPrefix.namesIn(key).stream().filter(forced::containsKey).findFirst();
  }

  boolean dropsForReplay(String key, String value) {
    String option = key.startsWith("loose-") ? key.substring("loose-".length()) : key;
    return guardsReplay && breaksReplay(option, value.strip(), true);
  }

  static boolean breaksReplay(String option, String value, boolean pitr) {
    String needed = NEEDED_FOR_REPLAY.get(option);
    return needed == null
        ? FILTER.matcher(option).matches()
        : pitr && !needed.equalsIgnoreCase(value);
  }

  static boolean fitsOnALine(Setting entry) {
    return KEY.matcher(entry.written()).matches() && ENDS_LINE.matchesNoneOf(entry.value());
  }
}
