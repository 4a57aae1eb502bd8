package io.brprep.internal.cli.flags;

import com.google.common.base.Splitter;
import io.brprep.internal.assess.proposal.WhatIf;
import io.brprep.internal.bloodraven.release.OperatorVersion;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Words;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;

/**
 * Reads the value of {@code --what-if}. It also lists the operations, for the shell's completion.
 */
final class WhatIfConverter implements CommandLine.ITypeConverter<WhatIf>, Iterable<String> {
  static final String FORMS =
      "failover=SITE, rotate=SECRET, drain=NODE,... or drain=SELECTOR, lose-zone=ZONE,"
          + " operator=VERSION, fail-back=REPORT or delete";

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
      case "drain=" -> new WhatIf.Drain(nodes(name), Optional.empty());
      case "lose-zone=" -> new WhatIf.LoseZone(name);
      case "operator=" ->
          new WhatIf.UpgradeOperator(release(name), Fact.unknown(Gap.offline("pass --live")));
      case "fail-back=" -> new WhatIf.FailBack(name, Optional.empty());
      default ->
          throw new CommandLine.TypeConversionException(
              "it takes " + FORMS + ", not " + Words.quote(given));
    };
  }

  /** The commas of a selector join its requirements, so it stays whole. */
  private static List<String> nodes(String value) {
    if (WhatIf.Drain.isSelector(value)) {
      return List.of(value);
    }
    List<String> names =
        Splitter.on(',')
            .trimResults()
            .omitEmptyStrings()
            .splitToStream(value)
            .map(name -> name.replaceFirst("^nodes?/", ""))
            .distinct()
            .sorted()
            .toList();
    if (names.isEmpty()) {
      throw new CommandLine.TypeConversionException("drain= names no node");
    }
    return names;
  }

  private static OperatorVersion release(String value) {
    return OperatorVersion.parse(value)
        .orElseThrow(
            () ->
                new CommandLine.TypeConversionException(
                    Words.quote(value) + " is no release of the operator, such as 1.8.2"));
  }

  @Override
  public Iterator<String> iterator() {
    return List.of(
            "failover=", "rotate=", "drain=", "lose-zone=", "operator=", "fail-back=", "delete")
        .iterator();
  }
}
