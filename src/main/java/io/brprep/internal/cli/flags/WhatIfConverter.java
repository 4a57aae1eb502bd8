package io.brprep.internal.cli.flags;

import io.brprep.internal.assess.proposal.WhatIf;
import io.brprep.internal.core.Words;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;

/**
 * Reads the value of {@code --what-if}. It also lists the operations, for the shell's completion.
 */
final class WhatIfConverter implements CommandLine.ITypeConverter<WhatIf>, Iterable<String> {
  @Override
  public WhatIf convert(String given) {
    String operation = given.strip();
    if (operation.equals("delete")) {
      return new WhatIf.Delete();
    }
    int equals = operation.indexOf('=');
    String name = operation.substring(equals + 1).strip();
    return switch (name.isEmpty() ? "" : operation.substring(0, equals + 1)) {
      case "failover=" -> new WhatIf.Failover(name);
      case "rotate=" -> new WhatIf.Rotate(name.replaceFirst("^secrets?/", ""));
      case "drain=" -> new WhatIf.Drain(name.replaceFirst("^nodes?/", ""), Optional.empty());
      default ->
          throw new CommandLine.TypeConversionException(
              "it takes failover=SITE, rotate=SECRET, drain=NODE or delete, not "
                  + Words.quote(given));
    };
  }

  @Override
  public Iterator<String> iterator() {
    return List.of("failover=", "rotate=", "drain=", "delete").iterator();
  }
}
