package io.brprep.internal.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes docs/flags.md from the table of modes and the flags, so that they cannot drift apart. */
class FlagsPageTest {
  private static final Path PAGE = Path.of("docs/flags.md");

  private static final String HEAD =
      """
      <!-- Generated from cli/Mode.java and cli/flags: mvn test -Dtest=FlagsPageTest -Dgolden.rewrite -->

      # Flags

      ## Which flags go together

      A flag that a call would not use is an error, and the message says what it needs or what it
      conflicts with. So is a change class in `--fail-on` when there is nothing to compare. Any call may
      carry the connection's flags, %s. A key of the policy file counts only
      where its flag has a use, and a typed flag replaces it.

      `--ignore`, `--fail-on`, `--exclude` and `-f` add up when they are repeated. Two different values
      for a flag that names work or input, such as `-k` or `--from`, count both or are an error. For any
      other flag the last value counts, as in kubectl.

      | `kubectl brprep` | Does | Also takes |
      |---|---|---|
      """;

  @Test
  void thePageIsCurrent() throws IOException {
    var page =
        new StringBuilder(HEAD.formatted(String.join(" and ", code(FlagGroups.EXEMPT.listed()))));
    for (Mode mode : Mode.ALL) {
      page.append(row("`" + mode.synopsis() + "`", "It " + mode.purpose(), takenBy(mode)));
    }
    CommandSpec command = FlagParser.unshared().commandLine().getCommandSpec();
    for (Usage.Section section : Usage.SECTIONS) {
      page.append("\n## " + section.heading() + "\n\n| Flag | Meaning |\n|---|---|\n");
      CommandSpec mixin = command.mixins().get(section.mixin());
      mixin
          .positionalParameters()
          .forEach(
              operand ->
                  page.append(row("`" + operand.paramLabel() + "`", operand.description()[0])));
      mixin.options().stream()
          .sorted(Comparator.comparing(OptionSpec::longestName))
          .forEach(option -> page.append(row(spelling(option), meaning(option))));
    }

    if (Boolean.getBoolean("golden.rewrite")) {
      Files.writeString(PAGE, page);
    }
    assertThat(Files.readString(PAGE)).as("-Dgolden.rewrite updates it").isEqualTo(page.toString());
  }

  /** A mode that shares most flags with the plain call is told by how it differs. */
  private static String takenBy(Mode mode) {
    Set<String> plain = Mode.ALL.get(0).takes().listed();
    Set<String> own = mode.takes().listed();
    List<String> lacking = code(Sets.difference(plain, own));
    if (own.equals(plain) || lacking.size() >= code(own).size()) {
      return own.isEmpty() ? "Nothing" : String.join(", ", code(own));
    }
    String more =
        code(Sets.difference(own, plain)).stream().map(flag -> flag + ", and ").collect(joining());
    return more
        + (more.isEmpty() ? "The" : "the")
        + " first row's but "
        + String.join(", ", lacking);
  }

  private static List<String> code(Set<String> flags) {
    return flags.stream()
        .filter(flag -> flag.startsWith("-"))
        .map(flag -> "`" + flag + "`")
        .toList();
  }

  private static String spelling(OptionSpec option) {
    String value = option.typeInfo().isBoolean() ? "" : " " + option.paramLabel();
    return "`" + String.join(", ", option.names()) + value + "`";
  }

  private static String meaning(OptionSpec option) {
    boolean isKey = PolicyFile.KEYS.contains(option.longestName().substring("--".length()));
    return option.description()[0].replaceAll("(?<!\\S)--?[a-zA-Z][\\w-]*", "`$0`")
        + (isKey ? " It is also a key of the policy file." : "");
  }

  private static String row(String... cells) {
    return Stream.of(cells)
        .map(cell -> cell.replace("|", "\\|"))
        .collect(joining(" | ", "| ", " |\n"));
  }
}
