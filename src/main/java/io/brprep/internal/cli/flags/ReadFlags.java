package io.brprep.internal.cli.flags;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which files or live groups a run reads. */
public final class ReadFlags {
  /** A path or a group's name, in the order given. */
  public record Operand(String text, boolean isPath) {}

  public final List<Operand> operands = new ArrayList<>();

  @Option(
      names = {"-k", "--kustomize"},
      paramLabel = "DIR",
      description = "What kubectl kustomize prints for this folder.")
  public Optional<String> kustomize = Optional.empty();

  @Option(
      names = "--exclude",
      paramLabel = "GLOB",
      description = "Leave paths in a folder out; may be repeated.")
  public List<String> excludes = new ArrayList<>();

  @Option(names = "--all", description = "Every live group in the namespace.")
  public boolean all;

  @Option(
      names = {"-A", "--all-namespaces"},
      description = "Every live group in the cluster.")
  public boolean allNamespaces;

  @Option(
      names = {"-l", "--selector"},
      paramLabel = "SELECTOR",
      converter = Converters.NoneIfEmpty.class,
      description = "Only the live groups with these labels, in the namespace or with -A.")
  public Optional<String> selector = Optional.empty();

  @Parameters(
      paramLabel = "PATH|GROUP",
      description = "A file, a folder, - for standard input, or a live group (also mfg/NAME).")
  void positional(List<String> sofar) {
    addLast(sofar, false);
  }

  @Option(
      names = {"-f", "--filename"},
      paramLabel = "PATH",
      description = "A path, whatever it looks like.")
  void filename(List<String> sofar) {
    addLast(sofar, true);
  }

  /** As in kubectl get, a selector alone means the whole namespace. */
  public boolean isFleet() {
    return all || allNamespaces || selector.isPresent();
  }

  /** picocli calls a setter anew for each value, with all the values so far. */
  private void addLast(@Nullable List<String> sofar, boolean isPath) {
    if (sofar != null && !sofar.isEmpty()) {
      operands.add(new Operand(sofar.get(sofar.size() - 1), isPath));
    }
  }
}
