package io.brprep.internal.output;

import static io.brprep.internal.output.Markdown.code;
import static io.brprep.internal.output.Markdown.text;
import static java.util.stream.Collectors.toSet;

import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Severity;
import io.brprep.internal.core.Unchecked;
import io.brprep.testing.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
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

      A finding marked *cluster* needs `--live` or a live group. Offline, those checks see only the input's
      other groups and, with `--from`, its Secrets. A finding about a group's state needs its status, and one
      about a change needs something to compare with. [Thresholds](output.md#thresholds) says how to fail on a
      finding, and how to suppress one.\
      """;

  /** The checks that an offline run lists as unchecked for want of a cluster. */
  private static final Set<String> NEED_A_CLUSTER =
      new Scenario(Generation.V1_8)
          .then("on iad").offline().unchecked().stream()
              .filter(entry -> entry.reason().contains("no cluster was read"))
              .map(Unchecked::id)
              .collect(toSet());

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
        List.of("Id", "Needs", "Reason", "Remedy"),
        Arrays.stream(Rule.values())
            .filter(belongs)
            .map(
                rule ->
                    List.of(
                        code(rule.id()),
                        NEED_A_CLUSTER.contains(rule.id()) ? "cluster" : "",
                        text(rule.reason()),
                        text(rule.remedy())))
            .toList());
  }
}
