package io.brprep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.brprep.testing.Command;
import io.brprep.testing.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the manual true: its sample output is real, and its links lead somewhere. */
class DocsTest {
  private static final Pattern SESSION =
      Pattern.compile("(?s)(```console\n\\$ kubectl brprep ([^\n]*)\n).*?```");
  private static final Pattern HEADING_LINK = Pattern.compile("]\\(([\\w./-]*)#([\\w-]+)\\)");
  private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!\\w+:|#)([\\w./-]+)[)#]");

  @ParameterizedTest
  @MethodSource("io.brprep.testing.Manual#pages")
  void sampleOutputIsWhatTheProgramPrints(Path page) throws IOException {
    String text = Files.readString(page);
    String current =
        SESSION
            .matcher(text)
            .replaceAll(
                session ->
                    Matcher.quoteReplacement(
                        session.group(1)
                            + Command.in(Path.of(""))
                                .run(Splitter.on(' ').splitToList(session.group(2)))
                                .out()
                            + "```"));
    if (Boolean.getBoolean("golden.rewrite")) {
      Files.writeString(page, current);
    }

    assertThat(page).as("-Dgolden.rewrite updates it").content(UTF_8).isEqualTo(current);
  }

  @ParameterizedTest
  @MethodSource("io.brprep.testing.Manual#pages")
  void linksLeadSomewhere(Path page) throws IOException {
    assertThat(
            LOCAL_LINK
                .matcher(Files.readString(page))
                .results()
                .map(link -> page.resolveSibling(link.group(1))))
        .allSatisfy(target -> assertThat(target).exists());
  }

  @ParameterizedTest
  @MethodSource("io.brprep.testing.Manual#pages")
  void linkedHeadingsExist(Path page) throws IOException {
    for (MatchResult link : HEADING_LINK.matcher(Files.readString(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(Files.readAllLines(target))
          .as("%s in %s", link.group(), page)
          .filteredOn(line -> line.startsWith("#"))
          .map(
              line ->
                  line.toLowerCase(Locale.ROOT)
                      .replaceAll("[^\\w -]", "")
                      .strip()
                      .replace(' ', '-'))
          .contains(link.group(2));
    }
  }

  @Test
  void theReadmeListsEveryPage() {
    assertThat(Path.of("README.md"))
        .content(UTF_8)
        .contains(
            Manual.pages().stream()
                .skip(1)
                .map(page -> "(docs/" + page.getFileName() + ")")
                .toList());
  }
}
