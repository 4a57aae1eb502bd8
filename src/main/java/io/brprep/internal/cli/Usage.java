package io.brprep.internal.cli;

import static java.util.Comparator.comparing;
import static picocli.CommandLine.Model.UsageMessageSpec.SECTION_KEY_OPTION_LIST;
import static picocli.CommandLine.Model.UsageMessageSpec.SECTION_KEY_PARAMETER_LIST;

import io.brprep.internal.cli.flags.Flags;
import io.brprep.internal.core.Spelling;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.text.WordUtils;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** What a user is told about the flags: the help, and what to do about a mistake. */
final class Usage {
  /** A mixin of {@link Flags}, by the name of its field. */
  record Section(String mixin, String heading) {}

  static final List<Section> SECTIONS =
      List.of(
          new Section("read", "What to read"),
          new Section("change", "The change"),
          new Section("output", "Output"),
          new Section("policy", "Policy"),
          new Section("gate", "The change window"),
          new Section("watch", "Following a change"),
          new Section("recording", "Recordings"),
          new Section("cluster", "The connection, as in kubectl"));

  private static final int WIDEST_FLAG = 28;

  private Usage() {}

  static String help(CommandLine parser, boolean colored) {
    parser.setUsageHelpLongOptionsMaxWidth(WIDEST_FLAG);
    parser.getHelpSectionMap().remove(SECTION_KEY_PARAMETER_LIST);
    parser.getHelpSectionMap().put(SECTION_KEY_OPTION_LIST, Usage::sections);
    return parser.getUsageMessage(colored ? Help.Ansi.ON : Help.Ansi.OFF);
  }

  /** picocli's message, with the flag that was probably meant. */
  static String mistake(ParameterException mistake) {
    if (mistake instanceof UnmatchedArgumentException unmatched) {
      List<String> meant = suggestions(unmatched);
      if (!meant.isEmpty()) {
        return mistake.getMessage() + "; " + Spelling.didYouMean(String.join(" or ", meant));
      }
    }
    return mistake.getCause() instanceof CommandLine.TypeConversionException
        ? String.valueOf(mistake.getMessage())
        : mistake.getMessage() + "; see kubectl brprep --help";
  }

  /** picocli goes by the first two letters alone, so a flag that is a slip away comes first. */
  private static List<String> suggestions(UnmatchedArgumentException unmatched) {
    String typed = unmatched.getUnmatched().get(0).replaceFirst("=.*", "");
    Set<String> flags = unmatched.getCommandLine().getCommandSpec().optionsMap().keySet();
    return Spelling.nearest(typed, flags.stream().filter(flag -> flag.startsWith("--")).toList())
        .map(List::of)
        .orElseGet(unmatched::getSuggestions);
  }

  private static String sections(Help help) {
    var text = new StringBuilder(help.createHeading("%n@|bold Ways to call it|@%n"));
    Mode.ALL.forEach(mode -> text.append(described(mode, help)));
    text.append(
        paragraph(
            2,
            "Each also takes %s and the connection's flags. Any other flag is an error."
                .formatted(String.join(", ", FlagGroups.EXEMPT.listed())),
            help));
    for (Section section : SECTIONS) {
      CommandSpec mixin = Objects.requireNonNull(help.commandSpec().mixins().get(section.mixin()));
      Help.Layout layout = help.createDefaultLayout();
      layout.addPositionalParameters(mixin.positionalParameters(), help.parameterLabelRenderer());
      layout.addOptions(
          mixin.options().stream().sorted(comparing(OptionSpec::longestName)).toList(),
          help.parameterLabelRenderer());
      text.append(help.createHeading("%n@|bold %s|@%n", section.heading())).append(layout);
    }
    return text.toString();
  }

  private static String described(Mode mode, Help help) {
    List<String> flags = mode.takes().listed().stream().filter(it -> it.startsWith("-")).toList();
    String takes = flags.isEmpty() ? "" : " It takes " + String.join(", ", flags) + ".";
    return paragraph(2, "@|bold kubectl brprep|@ " + mode.synopsis(), help)
        + paragraph(6, "This " + mode.purpose() + "." + takes, help);
  }

  /** Wrapped at spaces alone, since picocli would also break a flag at its hyphens. */
  private static String paragraph(int indent, String text, Help help) {
    String margin = " ".repeat(indent);
    int width = help.commandSpec().usageMessage().width() - indent;
    return margin + help.ansi().string(WordUtils.wrap(text, width, "\n" + margin, false)) + "\n";
  }
}
