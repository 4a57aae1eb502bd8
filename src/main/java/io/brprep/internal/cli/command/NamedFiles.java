package io.brprep.internal.cli.command;

import io.brprep.internal.bloodraven.admission.Definition;
import io.brprep.internal.bloodraven.admission.crd.SuppliedDefinition;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.source.files.Input;
import io.brprep.internal.source.files.Inputs;
import io.brprep.internal.source.files.KubernetesObject;
import io.brprep.internal.source.files.Kustomize;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The files, folders and kustomizations that a call names. */
final class NamedFiles {
  private final Invocation call;
  private final Optional<String> overlay;
  private final Inputs inputs;

  NamedFiles(Invocation call) {
    ProcessContext process = call.process();
    this.call = call;
    this.overlay = call.flags().read.kustomize;
    this.inputs = new Inputs(process.directory(), process.in(), call.flags().read.excludes);
    if (overlay.equals(Optional.of(""))) {
      throw new UnusableException("-k takes a folder, such as .");
    }
  }

  /** Where the proposed groups are, as typed. It is empty if the call names live groups. */
  List<String> paths() {
    return overlay.map(List::of).orElse(call.targets().paths());
  }

  List<Input> proposed() {
    return overlay.isPresent()
        ? rendered(overlay.get())
        : paths().stream().flatMap(path -> inputs.expand(path).stream()).toList();
  }

  /** With -k, an overlay is compared with its earlier self as that was rendered. */
  List<Input> stored(String old) {
    return overlay.isPresent() && inputs.holdsKustomization(old)
        ? rendered(old)
        : inputs.expand(old);
  }

  /** Reads the one file that a flag names. */
  <T> T read(String path, Function<String, T> parser) {
    return inputs.single(path).parse(parser);
  }

  /** What {@code --crd} names. */
  Optional<Definition> definition() {
    return call.flags().policy.crd.map(path -> read(path, text -> definition(path, text)));
  }

  /** The operator's release has several definitions in one file; the one for groups judges. */
  private static Definition definition(String path, String text) {
    return KubernetesObject.allIn(text).stream()
        .map(KubernetesObject::document)
        .filter(document -> document.cursor().get("spec.names.kind").is(GroupKind.KIND))
        .findFirst()
        .map(document -> SuppliedDefinition.read(path, document.root()))
        .orElseThrow(
            () ->
                new UnusableException(
                    "no CustomResourceDefinition of " + GroupKind.KIND + " found for --crd"));
  }

  private List<Input> rendered(String folder) {
    ProcessContext process = call.process();
    return List.of(
        new Kustomize(process.directory(), process.environment(), process.errIsTerminal())
            .render(folder));
  }
}
