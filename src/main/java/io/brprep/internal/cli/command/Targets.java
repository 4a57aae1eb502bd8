package io.brprep.internal.cli.command;

import io.brprep.internal.cli.flags.Flags;
import io.brprep.internal.cli.flags.ReadFlags;
import io.brprep.internal.source.files.Input;
import io.brprep.internal.source.files.Inputs;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the operands name: paths, or live groups. The folder of {@code -k} is no operand. */
public record Targets(List<String> paths, List<String> groups) {
  private static final Pattern TYPED_GROUP =
      Pattern.compile(
          "(?is)(?:mfgs?|mysqlfailovergroups?)(?:(?:\\.v\\w+)?\\.shipstream\\.io)?/([^/]*)");

  public static Targets of(Flags flags, ProcessContext process) {
    var inputs = new Inputs(process.directory(), process.in(), List.of());
    List<String> paths = new ArrayList<>();
    List<String> groups = new ArrayList<>();
    for (ReadFlags.Operand operand : flags.read.operands) {
      String text = operand.text();
      Matcher typed = TYPED_GROUP.matcher(text);
      if (!operand.isPath() && typed.matches()) {
        groups.add(typed.group(1));
      } else if (operand.isPath()
          || text.equals(Input.STANDARD)
          || text.contains("/")
          || text.contains(File.separator)
          || Inputs.hasManifestName(text)
          || (flags.cluster.namespace.isEmpty() && inputs.exists(text))) {
        paths.add(text);
      } else {
        groups.add(text);
      }
    }
    return new Targets(paths, groups);
  }
}
