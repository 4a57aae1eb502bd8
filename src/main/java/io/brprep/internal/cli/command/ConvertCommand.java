package io.brprep.internal.cli.command;

import io.brprep.internal.assess.result.Report.Outcome;
import io.brprep.internal.bloodraven.admission.Admission;
import io.brprep.internal.bloodraven.admission.Bundled;
import io.brprep.internal.bloodraven.convert.ConvertedGroup;
import io.brprep.internal.bloodraven.convert.Converter;
import io.brprep.internal.bloodraven.convert.Decision;
import io.brprep.internal.bloodraven.convert.ManifestStream;
import io.brprep.internal.bloodraven.convert.OutsideChanges;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.output.Printable;
import io.brprep.internal.source.files.Contents;
import io.brprep.internal.source.files.Input;
import io.brprep.internal.source.files.ObjectCount;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Prints files as converted for 1.8, and on standard error what is left for a person to do. */
public final class ConvertCommand implements Command {
  private record Found(String file, ConvertedGroup group) {}

  private final ProcessContext process;
  private final NamedFiles files;
  private final Admission admission;
  private final String namespace;
  private final List<Found> groups = new ArrayList<>();
  private final List<String> errors = new ArrayList<>();
  private final List<String> texts = new ArrayList<>();

  public ConvertCommand(Invocation call) {
    Release target = call.flags().output.convertTo.orElseThrow();
    this.process = call.process();
    this.files = new NamedFiles(call);
    this.admission = new Admission(files.definition().orElseGet(() -> Bundled.definition(target)));
    this.namespace = call.flags().cluster.namespace.orElse("default");
  }

  @Override
  public int run() throws IOException {
    if (files.paths().isEmpty()) {
      throw new UnusableException(
          "--convert-to reads files; for a live group, pipe kubectl get mfg NAME -o yaml into"
              + " kubectl brprep - --convert-to 1.8");
    }
    return convert(files.proposed(), Input.label(String.join(", ", files.paths()))).exitCode();
  }

  private Outcome convert(List<Input> inputs, String where) throws IOException {
    for (Input input : inputs) {
      try {
        convert(input);
      } catch (UnusableException e) {
        errors.add(String.valueOf(e.getMessage()));
      }
    }
    process.out().write(ManifestStream.of(texts));
    process.out().flush();
    if (groups.isEmpty() && errors.isEmpty()) {
      errors.add("no " + GroupKind.KIND + " found in " + where);
    }
    boolean admitted = true;
    for (Found found : groups) {
      admitted &= explain(found);
    }
    if (groups.stream().anyMatch(found -> found.group().rewritten())) {
      for (String change : OutsideChanges.COMMON) {
        say("brprep: outside: " + change);
      }
    }
    for (String error : errors) {
      say("brprep: " + error);
    }
    process.err().flush();
    if (!errors.isEmpty()) {
      return Outcome.UNUSABLE;
    }
    return admitted ? Outcome.PASSED : Outcome.REFUSED;
  }

  private void convert(Input input) throws IOException {
    if (input.origin() == Input.Origin.PATCH || input.origin() == Input.Origin.OVERLAY) {
      say("brprep: unchecked: " + input.label() + ": kustomize patches are not converted");
      return;
    }
    String text = input.parse(whole -> whole);
    // Standard input can be read only once.
    var read = new Input(input.name(), input.origin(), () -> text);
    Contents<Boolean> contents =
        Contents.of(read, group -> true, other -> false, new ObjectCount());
    contents.refusePlans(read, "--convert-to");
    if (contents.groups().isEmpty()) {
      if (input.origin() != Input.Origin.KUSTOMIZATION
          && contents.others().stream().anyMatch(other -> other.kind().isPresent())) {
        texts.add(text);
      }
      return;
    }
    Converter.Result result = read.parse(Converter::convert);
    result.groups().forEach(group -> groups.add(new Found(input.label(), group)));
    texts.add(result.text());
  }

  /** Says what there is to say of one group, and tells whether 1.8 admits it. */
  private boolean explain(Found found) throws IOException {
    ConvertedGroup group = found.group();
    Cursor metadata = Cursor.at(group.tree()).field("metadata");
    String itsNamespace = metadata.field("namespace").text().orElse(namespace);
    Admission.Verdict verdict = group.judgedBy(admission);
    List<String> lines = new ArrayList<>();
    if (group.rewritten()) {
      for (Decision decision : group.decisionsGiven(verdict.rejections())) {
        lines.add("brprep: decide: " + decision.field() + ": " + decision.question());
      }
      OutsideChanges.of(group, itsNamespace)
          .forEach(change -> lines.add("brprep: outside: " + change));
    }
    verdict.rejections().forEach(rejection -> lines.add("REJECT " + rejection.message()));
    verdict
        .unchecked()
        .forEach(gap -> lines.add("brprep: unchecked: " + gap.id() + ": " + gap.reason()));
    if (groups.size() > 1 && !lines.isEmpty()) {
      say(
          "brprep: %s/%s (%s)"
              .formatted(itsNamespace, metadata.field("name").textOrEmpty(), found.file()));
    }
    for (String line : lines) {
      say(line);
    }
    return verdict.rejections().isEmpty();
  }

  private void say(String line) throws IOException {
    process.err().append(Printable.of(line)).append('\n');
  }
}
