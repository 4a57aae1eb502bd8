package io.brprep.internal.cli;

import io.brprep.internal.admission.EditorSchema;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Version;
import io.brprep.internal.gate.EvidenceFile;
import io.brprep.internal.gate.Gate;
import io.brprep.internal.generation.Release;
import io.brprep.internal.preflight.GroupReport;
import io.brprep.internal.preflight.Report;
import io.brprep.internal.report.Catalogue;
import io.brprep.internal.report.Highlighter;
import io.brprep.internal.report.NoGo;
import io.brprep.internal.report.Presentation;
import io.brprep.internal.report.Renderer;
import io.brprep.internal.watch.Ending;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;

/** The whole program, from arguments to an exit code, with no process of its own. */
public record Program(ProcessContext process) {
  private static final int UNUSABLE = Report.Outcome.UNUSABLE.exitCode();

  /** What a shell reports for a program that Ctrl-C has ended. */
  private static final int INTERRUPTED = 130;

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
    if (flags.output.help) {
      return print(Usage.help(parser.commandLine(), colors(flags, process.outIsTerminal())));
    }
    if (flags.output.version) {
      return print("kubectl brprep " + Version.NUMBER + "\n");
    }
    if (typed.hasMatchedOption("--explain")) {
      String id = flags.output.explain.orElse("").strip();
      return print(id.isEmpty() ? Catalogue.listing() : Catalogue.entry(id));
    }
    Optional<PolicyFile> policy = PolicyFile.find(flags.policy.config, process, parser);
    policy.ifPresent(file -> parser.parse(file.before(typed)));
    if (flags.output.schema) {
      return schema(flags);
    }
    if (flags.output.convertTo.isPresent()) {
      return new Invocation(flags, process).convert(flags.output.convertTo.get()).exitCode();
    }
    return review(flags, policy.map(PolicyFile::name));
  }

  private int schema(Flags flags) throws IOException {
    if (flags.policy.crd.isPresent() || !flags.read.operands.isEmpty()) {
      throw new UnusableException(
          "--schema prints a bundled definition, and takes no path, group or --crd");
    }
    EditorSchema.write(flags.policy.operatorVersion.orElse(Release.V1_8), process.out());
    return Report.Outcome.PASSED.exitCode();
  }

  private int review(Flags flags, Optional<String> policyFile) throws IOException {
    var invocation = new Invocation(flags, process);
    Report report = invocation.report();
    Report.Outcome outcome = report.outcome(flags.policy.failOn);
    Renderer renderer =
        flags.output.format.renderer(
            new Presentation(
                colors(flags, process.outIsTerminal()),
                process.outIsTerminal(),
                policyFile,
                flags.policy.failOn));
    if (flags.watch.follow
        && outcome != Report.Outcome.UNUSABLE
        && outcome != Report.Outcome.REFUSED) {
      return watch(flags, report, renderer, invocation.connection().orElseThrow());
    }
    if (!flags.gate.evidenceTemplate) {
      renderer.render(report, process.out());
    } else if (outcome != Report.Outcome.UNUSABLE) {
      Gate gate =
          report.groups().stream()
              .flatMap(group -> group.gate().stream())
              .findFirst()
              .orElseThrow();
      print(EvidenceFile.template(gate.changeDigest()));
      if (outcome == Report.Outcome.REFUSED) {
        say("the API server refuses this group; run without --evidence-template to see why");
      } else {
        outcome = Report.Outcome.PASSED; // a gate is closed until its evidence is filled in
      }
    }
    process.out().flush();
    if (process.errIsTerminal()) {
      // A mistyped name or namespace makes an update look like a harmless create.
      report.groups().stream()
          .filter(GroupReport::created)
          .forEach(
              group ->
                  say("note: " + group.id() + " is not stored yet, so it is judged as a create"));
    }
    report.errors().forEach(error -> say(error.message()));
    if (!flags.gate.evidenceTemplate
        && (process.errIsTerminal() || outcome == Report.Outcome.NOT_MET)) {
      object(flags, report);
    }
    return outcome.exitCode();
  }

  private int watch(Flags flags, Report planned, Renderer renderer, Connection connection)
      throws IOException {
    Report report =
        new Watching(flags, process, renderer)
            .follow(
                planned,
                connection,
                () -> {
                  if (process.errIsTerminal()) {
                    object(flags, planned);
                  }
                });
    if (report.groups().stream()
        .anyMatch(group -> group.watch().orElseThrow().outcome() == Ending.Outcome.INTERRUPTED)) {
      return INTERRUPTED;
    }
    Report.Outcome outcome = report.outcome(flags.policy.failOn);
    if (outcome == Report.Outcome.NOT_MET) {
      object(flags, report);
    }
    return outcome.exitCode();
  }

  private void object(Flags flags, Report report) {
    boolean colored = colors(flags, process.errIsTerminal());
    NoGo.of(report, flags.policy.failOn).ifPresent(line -> say(line, colored));
  }

  private boolean colors(Flags flags, boolean isTerminal) {
    return flags.output.color.colors(isTerminal, process.environment());
  }

  private int print(String text) throws IOException {
    process.out().write(text);
    return Report.Outcome.PASSED.exitCode();
  }

  private int complain(String message) {
    say(message);
    return UNUSABLE;
  }

  private void say(String message) {
    say(message, false);
  }

  private void say(String message, boolean colored) {
    new PrintWriter(process.err())
        .append(Highlighter.line("brprep: " + message, colored))
        .append('\n')
        .flush();
  }
}
