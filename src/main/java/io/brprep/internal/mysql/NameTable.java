package io.brprep.internal.mysql;

import io.brprep.internal.core.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The names that real servers took, as src/tools/MysqlTables.java recorded them.
 *
 * @param newest the newest server asked
 * @param names every name that any of the servers took
 * @param removals for a name that is gone, the first server that lacked it
 */
record NameTable(MysqlVersion newest, SortedSet<String> names, Map<String, MysqlVersion> removals) {
  static final NameTable OPTIONS = read("options.txt");
  static final NameTable SQL_MODES = read("sql-modes.txt");

  /** Whether the name exists and is not known to be gone from this version. */
  boolean allows(String name, Optional<MysqlVersion> version) {
    return names.contains(name) && removal(name, version).isEmpty();
  }

  /** Says when the name was removed, if this version is known to lack it. */
  Optional<String> removal(String name, Optional<MysqlVersion> version) {
    return Optional.ofNullable(removals.get(name))
        .filter(removed -> version.isPresent() && !version.get().isBefore(removed))
        .map(removed -> "was removed in MySQL " + removed.series());
  }

  /** The name that was meant. Three edits are too many: real options are that close together. */
  Optional<String> nearest(String typed) {
    return Spelling.nearest(typed, names, typed.length() < 8 ? 1 : 2);
  }

  /** Offers the name as a correction, unless this version would refuse that too. */
  String hint(String meant, Optional<MysqlVersion> version) {
    return removal(meant, version)
        .map(removal -> meant + ", which it resembles, " + removal)
        .orElse(Spelling.didYouMean(meant));
  }

  /** After the comments come the servers' versions, then a line per name: NAME [REMOVED-IN]. */
  private static NameTable read(String resource) {
    List<List<String>> rows = Tables.rows(resource);
    var names = new TreeSet<String>();
    var removals = new HashMap<String, MysqlVersion>();
    for (List<String> row : rows.subList(1, rows.size())) {
      names.add(row.get(0));
      if (row.size() > 1) {
        removals.put(row.get(0), MysqlVersion.ofTag(row.get(1)).orElseThrow());
      }
    }
    List<String> servers = rows.get(0);
    return new NameTable(
        MysqlVersion.ofTag(servers.get(servers.size() - 1)).orElseThrow(), names, removals);
  }
}
