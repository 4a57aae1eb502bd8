package io.brprep.internal.mysql;

import com.google.common.base.Splitter;
import io.brprep.internal.core.Spelling;
import io.brprep.internal.core.TimeZones;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text options whose values mysqld judges later in its start, where no table can see. */
final class TextValues {
  private static final Map<String, String> ENGINE_ALIASES =
      Map.of("innobase", "innodb", "heap", "memory", "merge", "mrg_myisam");
  private static final List<String> TLS_VERSIONS = List.of("tlsv1.2", "tlsv1.3");
  private static final Pattern OFFSET = Pattern.compile("([+-])0*([0-9]{1,4}):0*([0-9]{1,4})");
  private static final int MOST_MINUTES_EAST = 14 * 60;
  private static final int MOST_MINUTES_WEST = 14 * 60 - 1;
  private static final Pattern LOCALE = Pattern.compile("[a-z]{2}_[a-z]{2}");

  private TextValues() {}

  static Reading read(String option, String value) {
    String folded = value.toLowerCase(Locale.ROOT);
    return switch (option) {
      case "character_set_server", "character_set_filesystem" -> characterSet(folded);
      case "collation_server" -> collation(folded);
      case "default_storage_engine", "default_tmp_storage_engine" ->
          among(ENGINE_ALIASES.getOrDefault(folded, folded), ServerWords.ENGINES, "storage engine");
      case "default_time_zone" -> timeZone(value);
      case "tls_version", "admin_tls_version" -> tlsVersions(folded);
      case "lc_time_names", "lc_messages" -> locale(folded);
      case "authentication_policy" -> authenticationPolicy(folded);
      case "innodb_data_file_path", "innodb_temp_data_file_path" -> DataFile.read(value);
      default -> unjudged(value);
    };
  }

  private static Reading unjudged(String value) {
    return new Reading.Unjudged(Optional.of(value), "only a start of mysqld can judge this value");
  }

  /** Of a list, mysqld takes the first character set that it has. */
  private static Reading characterSet(String name) {
    if (name.contains(",")) {
      return new Reading.Unjudged(Optional.empty(), "a list of character sets is not judged");
    }
    return name.equals("utf8")
        ? new Reading.Meant(name)
        : among(name, ServerWords.CHARACTER_SETS, "character set");
  }

  /** Whether a version still takes the name utf8 is one of the {@link LateRules}. */
  private static Reading collation(String name) {
    return ServerWords.COLLATIONS.containsKey(name.replaceFirst("^utf8_", "utf8mb3_"))
        ? new Reading.Meant(name)
        : among(name, ServerWords.COLLATIONS.keySet(), "collation");
  }

  private static Reading among(String name, Collection<String> known, String kind) {
    if (known.contains(name)) {
      return new Reading.Meant(name);
    }
    return new Reading.Invalid(
        "it has no such " + kind + Spelling.hint(Spelling.nearest(name, known, 2)));
  }

  private static Reading timeZone(String zone) {
    if (zone.equalsIgnoreCase("SYSTEM") || isOffset(zone)) {
      return new Reading.Meant(zone);
    }
    String name = zone.replaceFirst("^(posix|right)/", "");
    Optional<String> nearest = Spelling.nearest(name, TimeZones.IANA, 2);
    // A name with an area that is like no known one may be newer than this program.
    if (nearest.isPresent() ? nearest.get().equalsIgnoreCase(name) : name.contains("/")) {
      return new Reading.Unjudged(
          Optional.of(zone), "a named zone needs the time zone tables in the data directory");
    }
    return new Reading.Invalid(
        "it takes SYSTEM, an offset from -13:59 to +14:00, or a zone's name");
  }

  private static boolean isOffset(String zone) {
    Matcher offset = OFFSET.matcher(zone);
    if (!offset.matches()) {
      return false;
    }
    int minutes = Integer.parseInt(offset.group(3));
    return minutes < 60
        && Integer.parseInt(offset.group(2)) * 60 + minutes
            <= (offset.group(1).equals("+") ? MOST_MINUTES_EAST : MOST_MINUTES_WEST);
  }

  private static Reading tlsVersions(String list) {
    return TLS_VERSIONS.containsAll(Splitter.on(',').omitEmptyStrings().splitToList(list))
        ? new Reading.Meant(list)
        : new Reading.Invalid("it takes TLSv1.2 and TLSv1.3, parted by a comma alone");
  }

  /** No server lists its locales, so only a name of another form is known to be none. */
  private static Reading locale(String name) {
    return LOCALE.matcher(name).matches()
        ? unjudged(name)
        : new Reading.Misread("en_us", "it has no such locale, and takes en_US");
  }

  /** The first factor alone is judged: the others come from plugins that few images have. */
  private static Reading authenticationPolicy(String policy) {
    String first = Splitter.on(',').trimResults().splitToList(policy).get(0);
    String plugin = first.replaceFirst("^\\*:?", "");
    boolean builtIn = first.equals("*") || ServerWords.AUTHENTICATION_PLUGINS.contains(plugin);
    return builtIn && policy.replaceFirst(",{0,2}$", "").equals(first)
        ? new Reading.Meant(first)
        : unjudged(policy);
  }
}
