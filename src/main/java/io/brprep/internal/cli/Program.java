package io.brprep.internal.cli;

import io.brprep.internal.assess.result.Report;
import io.brprep.internal.cli.command.Invocation;
import io.brprep.internal.cli.command.ProcessContext;
import io.brprep.internal.cli.command.Targets;
import io.brprep.internal.cli.flags.Flags;
import io.brprep.internal.core.UnusableException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine;

/** The whole program, from arguments to an exit code, with no process of its own. */
public record Program(ProcessContext process) {
  private static final int UNUSABLE = Report.Outcome.UNUSABLE.exitCode();

  /** No failure leaves as a stack trace, or with an exit code that could pass for a verdict. */
  public int run(List<String> arguments) {
    try {
      int exitCode = dispatch(arguments);
      process.out().flush();
      return exitCode;
    } catch (UnusableException e) {
      return complain(String.valueOf(e.getMessage()));
    } catch (CommandLine.ParameterException e) {
      return complain(Usage.mistake(e));
    } catch (IOException e) {
      // A reader such as head has seen enough, which needs no message.
      return "Broken pipe".equals(e.getMessage())
          ? UNUSABLE
          : complain("cannot write the output: " + e.getMessage());
    } catch (RuntimeException | Error e) {
      return complain(Unforeseen.describe(e));
    }
  }

  private int dispatch(List<String> arguments) throws IOException {
    if (!arguments.isEmpty() && arguments.get(0).equals(Completion.COMMAND)) {
      return print(Completion.complete(arguments.subList(1, arguments.size()), process));
    }
    FlagParser parser = FlagParser.unshared();
    CommandLine.ParseResult typed = parser.parse(arguments);
    Flags flags = parser.flags();
    // The help may be asked for at the end of any call, right or wrong, so it is no mode.
    if (flags.output.help) {
      boolean colored = flags.output.color.colors(process.outIsTerminal(), process.environment());
      return print(Usage.help(parser.commandLine(), colored));
    }

    Targets targets = Targets.of(flags, process);
    Set<String> given = GivenFlags.of(typed, targets);
    GivenFlags.refuseRepeats(typed);
    new UnusedFlags(given, targets).refuse();
    Mode mode = Mode.of(given);

    Optional<PolicyFile> policy =
        mode.hasUseFor("--config", given)
            ? PolicyFile.find(flags.policy.config, process, parser)
            : Optional.empty();
    policy.ifPresent(file -> parser.parse(file.before(typed, key -> mode.hasUseFor(key, given))));
    var call = new Invocation(flags, given, targets, policy.map(PolicyFile::name), process);
    return mode.command().apply(call).run();
  }

  private int print(String text) throws IOException {
    process.out().write(text);
    return Report.Outcome.PASSED.exitCode();
  }

  private int complain(String message) {
    process.say(message, false);
    return UNUSABLE;
  }
}
