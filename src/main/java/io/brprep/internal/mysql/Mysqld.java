package io.brprep.internal.mysql;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The server that will read an option file. A line is judged by the probed servers nearest to its
 * version, and only if they agree.
 *
 * @param version empty if the image's tag does not tell
 * @param stock whether it has nothing but what the official image ships
 * @param keyring whether the operator gives it a keyring
 */
public record Mysqld(Optional<MysqlVersion> version, boolean stock, boolean keyring) {
  /** The last series whose options are known. */
  static final MysqlVersion LAST_KNOWN = MysqlVersion.ofTag("9.7").orElseThrow();

  /** Other builds and plugins add words to these. */
  private static final Set<String> EXTENSIBLE =
      Set.of(
          "default_storage_engine",
          "default_tmp_storage_engine",
          "optimizer_switch",
          "thread_handling");

  /** TLSv1 and TLSv1.1 went with this version. */
  private static final MysqlVersion WITHOUT_OLD_TLS = MysqlVersion.ofTag("8.0.28").orElseThrow();

  private static final String DEPENDS = "it depends on the exact version of MySQL";
  private static final String OTHER_BUILD =
      "another build or version of MySQL, or a plugin, may take it";

  Directive read(OptionLine line) {
    List<String> names = OptionPrefix.namesIn(line.key().replace('-', '_'));
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      if (OptionNames.mayExist(name, version)) {
        String prefix = i == 0 ? "" : names.get(i - 1).substring(0, names.get(i - 1).indexOf('_'));
        Reading reading =
            read(name, argument(prefix, line.argument()), isLoose(names.subList(0, i)));
        return prefix.equals("maximum") ? maximum(name, reading) : new Directive(name, reading);
      }
    }
    Optional<String> fault = OptionNames.fault(names, version);
    return new Directive(
        names.get(names.size() - 1),
        fault.isPresent() && !isLoose(names)
            ? new Reading.Unknown(fault.get())
            : absent(isLoose(names)));
  }

  private static boolean isLoose(List<String> names) {
    return names.stream().anyMatch(name -> name.startsWith("loose_"));
  }

  /** skip-x=0 is a double negation. Any other value behind these prefixes is not read. */
  private static Optional<String> argument(String prefix, Optional<String> written) {
    boolean negated = written.equals(Optional.of("0"));
    return switch (prefix) {
      case "skip", "disable" -> Optional.of(negated ? "1" : "0");
      case "enable" -> Optional.of(negated ? "0" : "1");
      default -> written;
    };
  }

  /** It bounds what a session may set, and leaves the option's own value alone. */
  private static Directive maximum(String name, Reading reading) {
    return new Directive(
        "maximum_" + name,
        reading.stopsTheServer()
            ? reading
            : new Reading.Unjudged(Optional.empty(), "not every option can be given a maximum"));
  }

  private Reading absent(boolean loose) {
    if (loose) {
      return new Reading.Skipped();
    }
    return stock && version.isPresent() && hasKnownWords()
        ? new Reading.Unknown("is not an option of MySQL " + version.get().series())
        : new Reading.Unjudged(Optional.empty(), OTHER_BUILD, true);
  }

  private Reading read(String name, Optional<String> argument, boolean loose) {
    if (name.equals("sql_mode") && argument.isPresent()) {
      return SqlMode.read(argument.get(), version);
    }
    List<ProbedServer> servers = version.map(ProbedServer::around).orElse(ProbedServer.ALL);
    List<Reading> readings =
        servers.stream()
            .flatMap(server -> server.option(name).stream())
            .map(option -> read(name, option, argument, loose))
            .toList();
    boolean lastsUntilRemoval =
        version.isPresent() && NameTable.OPTIONS.removals().containsKey(name);
    if (readings.isEmpty()) {
      boolean elsewhere = ProbedServer.ALL.stream().anyMatch(any -> any.option(name).isPresent());
      return elsewhere && !lastsUntilRemoval
          ? absent(loose)
          : new Reading.Unjudged(argument, "its values are not known");
    }
    Reading first = readings.get(0);
    boolean inAll = readings.size() == servers.size() || lastsUntilRemoval || loose;
    boolean agreed =
        inAll
            && readings.stream().allMatch(other -> other.getClass() == first.getClass())
            && version.filter(known -> known.major() < 8).isEmpty();
    if (agreed) {
      return first;
    }
    return new Reading.Unjudged(
        first.effective(),
        version.isEmpty() ? "the image's tag does not tell which MySQL it is" : DEPENDS,
        !inAll);
  }

  private Reading read(
      String name, ProbedServer.Option option, Optional<String> argument, boolean loose) {
    OptionType type = option.type();
    Reading reading;
    if (argument.equals(Optional.of("")) && !type.takesEmpty()) {
      reading = new Reading.Invalid("its value is empty");
    } else if (argument.isPresent()) {
      reading = type.read(argument.get());
    } else if (option.needsArgument()) {
      reading =
          new Reading.Invalid(
              type.takesEmpty()
                  ? "it needs one; for an empty text, put two quote marks inside the value:"
                      + " '\"\"' in YAML"
                  : "it needs one");
    } else if (type instanceof OptionType.Flag) {
      reading = new Reading.Meant(Reading.ON);
    } else {
      reading = type instanceof OptionType.Text ? new Reading.Meant("") : type.read("1");
    }
    if (!(reading instanceof Reading.Invalid)) {
      return reading;
    }
    if (loose && option.ofPlugin()) {
      return new Reading.Unjudged(Optional.empty(), "its plugin would not load with this value");
    }
    return mayHaveMoreWords(name, type) ? new Reading.Unjudged(argument, OTHER_BUILD) : reading;
  }

  private boolean mayHaveMoreWords(String name, OptionType type) {
    if (name.endsWith("tls_version")
        && version.filter(it -> it.isBefore(WITHOUT_OLD_TLS)).isPresent()) {
      return true;
    }
    return (!stock && EXTENSIBLE.contains(name)) || (type instanceof WordsType && !hasKnownWords());
  }

  private boolean hasKnownWords() {
    return version.filter(known -> known.major() < 8 || LAST_KNOWN.isBefore(known)).isEmpty();
  }
}
