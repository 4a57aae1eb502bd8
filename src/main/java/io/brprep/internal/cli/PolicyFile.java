package io.brprep.internal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.cli.command.ProcessContext;
import io.brprep.internal.cli.flags.PolicyFlags;
import io.brprep.internal.core.Spelling;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import io.brprep.internal.source.files.Input;
import io.brprep.internal.source.files.Inputs;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * A team's shared flags. Each key stands for the flag of its name and is read by that flag's
 * parser, so the two cannot differ in what they accept.
 */
record PolicyFile(String name, List<Setting> settings) {
  static final String DEFAULT_NAME = PolicyFlags.DEFAULT_FILE;

  /** The file comes with a checkout, so no key may choose a cluster, a login or a program. */
  static final List<String> KEYS =
      List.of(
          "ignore",
          "fail-on",
          "exclude",
          "new-only",
          "operator-version",
          "applied-by",
          "wave-size",
          "max-backup-age",
          "max-snapshot-age",
          "max-evidence-age");

  /** One value of a key. A list gives several. */
  record Setting(String flag, String value) {
    String argument() {
      return flag + "=" + value;
    }
  }

  /**
   * The file that {@code --config} names, or else the nearest one.
   *
   * @param parser tries each setting, so its flags must be parsed again if a file is found
   */
  static Optional<PolicyFile> find(
      Optional<String> named, ProcessContext process, FlagParser parser) {
    Optional<String> found = named.or(() -> nearest(process.directory()));
    if (found.isEmpty()) {
      return Optional.empty();
    }
    String name = found.get();
    if (name.equals(Input.STANDARD)) {
      throw new UnusableException("--config takes a file, not standard input");
    }
    Input input = new Inputs(process.directory(), process.in(), List.of()).single(name);
    List<Setting> settings = input.parse(text -> settings(text, parser));
    return Optional.of(
        new PolicyFile(
            name, named.isPresent() ? settings : seenFrom(process.directory(), name, settings)));
  }

  /** Outside a git repository only the working folder counts, since no team owns those above. */
  private static Optional<String> nearest(Path directory) {
    Path working = directory.toAbsolutePath().normalize();
    Path top = repositoryRoot(working).orElse(working);
    for (Path folder = working;
        folder != null && folder.startsWith(top);
        folder = folder.getParent()) {
      // A broken link counts too, since a run without the team's thresholds would pass too easily.
      if (Files.exists(folder.resolve(DEFAULT_NAME), LinkOption.NOFOLLOW_LINKS)) {
        return Optional.of(working.relativize(folder.resolve(DEFAULT_NAME)).toString());
      }
    }
    return Optional.empty();
  }

  /** In a worktree or a submodule, {@code .git} is a file. */
  private static Optional<Path> repositoryRoot(Path working) {
    for (Path folder = working; folder != null; folder = folder.getParent()) {
      if (Files.exists(folder.resolve(".git"))) {
        return Optional.of(folder);
      }
    }
    return Optional.empty();
  }

  /** Run from {@code db}, the root's exclusion {@code db/drafts} must leave {@code drafts} out. */
  private static List<Setting> seenFrom(Path directory, String name, List<Setting> settings) {
    Path working = directory.toAbsolutePath().normalize();
    Path home = working.resolve(name).resolveSibling("").normalize();
    String prefix = home.relativize(working).toString().replace(File.separatorChar, '/') + "/";
    return settings.stream()
        .map(
            setting ->
                setting.flag().equals("--exclude") && setting.value().startsWith(prefix)
                    ? new Setting(setting.flag(), setting.value().substring(prefix.length()))
                    : setting)
        .toList();
  }

  /** The arguments as typed, after those of this file that the call uses and does not replace. */
  List<String> before(ParseResult typed, Predicate<String> isUsed) {
    List<String> arguments = new ArrayList<>();
    for (Setting setting : settings) {
      if (!typed.hasMatchedOption(setting.flag()) && isUsed.test(setting.flag())) {
        arguments.add(setting.argument());
      }
    }
    arguments.addAll(typed.originalArgs());
    return arguments;
  }

  private static List<Setting> settings(String text, FlagParser parser) {
    List<Document> documents = Documents.parse(text);
    if (documents.isEmpty()) {
      return List.of();
    }
    Document document = documents.get(0);
    if (documents.size() > 1 || !document.root().isObject()) {
      throw new UnusableException("expected one map, with keys among " + String.join(", ", KEYS));
    }

    List<Setting> settings = new ArrayList<>();
    document
        .cursor()
        .fields()
        .forEach(
            (key, entry) -> {
              if (!KEYS.contains(key)) {
                throw mistake(document, entry, unknown(key));
              }
              boolean takesMany =
                  parser.commandLine().getCommandSpec().findOption("--" + key).isMultiValue();
              for (Cursor value :
                  takesMany && entry.node().isArray() ? entry.items() : List.of(entry)) {
                if (value.exists()) {
                  settings.add(checked(key, value, document, parser));
                }
              }
            });
    return settings;
  }

  private static Setting checked(String key, Cursor value, Document document, FlagParser parser) {
    JsonNode node = value.node();
    if (!node.isValueNode()) {
      throw mistake(
          document, value, key + ": expected a value, not a " + (node.isArray() ? "list" : "map"));
    }
    var setting = new Setting("--" + key, node.asText());
    try {
      parser.parse(List.of(setting.argument()));
      return setting;
    } catch (ParameterException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw mistake(document, value, key + ": " + cause.getMessage());
    }
  }

  private static String unknown(String key) {
    return "unknown key "
        + Words.quote(key)
        + Spelling.hintOr(key, KEYS, "the keys are " + String.join(", ", KEYS));
  }

  private static UnusableException mistake(Document document, Cursor place, String message) {
    return new UnusableException(
        "line " + document.lines().lineOf(place.path()).orElse(1) + ": " + message);
  }
}
