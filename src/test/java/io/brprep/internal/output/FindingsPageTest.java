package io.brprep.internal.output;

import static io.brprep.internal.output.Markdown.code;
import static io.brprep.internal.output.Markdown.text;

import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Severity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Writes docs/findings.md from the catalogue, so that the two cannot drift apart. */
class FindingsPageTest {
  private static final String HEAD =
      """
      <!-- Generated from core/Rule.java: mvn test -Dtest=FindingsPageTest -Dgolden.rewrite -->

      # Findings

      `kubectl brprep --explain ID` prints any entry of this page. Ids are never renamed.

      | Severity | In text | Means |
      | --- | --- | --- |
      | `reject` | `REJECT` | The API server refuses the object |
      | `defect` | `WARN` | Admitted, and cannot work as written |
      | `risk` | `WARN` | Admitted, and will hurt later |
      | `advice` | `ADVICE`, with `-o wide` | Departs from recommended practice |

      A group's **validity** is `erroneous` with a reject or a defect, `deviates` with any other
      finding, and `matches-policy` with none.

      ## Suppressing a finding

      Pass `--ignore qos,pvc-backup`, or write the decision into the group:

      ```yaml
      metadata:
        annotations:
          brprep/ignore: qos,pvc-backup
      ```

      A suppressed finding counts for neither validity, `--fail-on` nor the gate. Every format but
      `text` and `table` still lists it. A reject cannot be suppressed. An unknown id is an error in the flag;
      in the annotation it is passed over, since it may be a later release's.

      ## Failing on a finding

      Only a reject changes the exit code by itself, to 1. `--fail-on defect`, `risk` or `advice` exits
      with 3 on that severity or worse. [Output](output.md#exit-codes) has the other bars.\
      """;

  @Test
  void thePageIsCurrent() throws IOException {
    var page = new Markdown();
    page.paragraph(HEAD);
    section(page, "Rejects: the nine rules", Rule::isCore);
    section(page, "Other rejects", rule -> rule.severity() == Severity.REJECT && !rule.isCore());
    section(page, "Defects", rule -> rule.severity() == Severity.DEFECT);
    section(page, "Risks", rule -> rule.severity() == Severity.RISK);
    section(page, "Advice", rule -> rule.severity() == Severity.ADVICE);

    Golden.check(Path.of("docs/findings.md"), page.toString());
  }

  private static void section(Markdown page, String title, Predicate<Rule> belongs) {
    page.heading(2, title);
    page.table(
        List.of("Id", "Reason", "Remedy"),
        Arrays.stream(Rule.values())
            .filter(belongs)
            .map(rule -> List.of(code(rule.id()), text(rule.reason()), text(rule.remedy())))
            .toList());
  }
}
