package io.brprep.internal.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brprep.internal.assess.gate.Condition;
import io.brprep.internal.assess.gate.Gate;
import io.brprep.internal.bloodraven.change.ChangeClass;
import io.brprep.internal.bloodraven.progress.Ending;
import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UncheckedTopic;
import io.brprep.internal.core.Words;
import io.brprep.testing.Command;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CatalogueTest {
  private static final Command BRPREP = Command.in(Path.of(""));

  private static final List<String> IDS =
      Stream.of(
              Arrays.stream(Rule.values()).map(Rule::id),
              Arrays.stream(Blocker.Id.values()).map(Words::id),
              Arrays.stream(Condition.Id.values()).map(Words::id),
              Stream.of(Gate.RECORDING),
              Arrays.stream(ChangeClass.values()).map(ChangeClass::id),
              Arrays.stream(Ending.Outcome.values()).map(Words::id),
              Arrays.stream(UncheckedTopic.values()).map(UncheckedTopic::id))
          .flatMap(Function.identity())
          .distinct()
          .toList();

  @Test
  void everyIdIsListedOnceAndExplained() {
    assertThat(BRPREP.run("--explain").lines())
        .map(line -> line.substring(0, line.indexOf(' ')))
        .containsExactlyElementsOf(IDS);
    assertThat(IDS)
        .allSatisfy(
            id ->
                assertThat(Catalogue.entry(id))
                    .startsWith(id + " (")
                    .containsPattern("\nreason: \\S.*\\.\nremedy: \\S.*\\.\n"));
  }

  @Test
  void everyIdInAReportIsAmongThem() {
    assertThat(
            Parsed.json(OutputFormat.JSON.renderer().toText(Reports.live("prod")))
                .findValuesAsText("id"))
        .isNotEmpty()
        .isSubsetOf(IDS);
  }

  /** So any test that provokes a SKIP also shows that its id is explained. */
  @Test
  void aSkipWithAnUnexplainedIdFailsATest() {
    assertThatThrownBy(() -> Unchecked.of("novelty", Gap.offline("nodes")))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void anIdWithTwoMeaningsGetsBoth() {
    assertThat(BRPREP.run("--explain", "deployment-lease").out())
        .contains("deployment-lease (blocker)", "deployment-lease (unchecked)");
  }
}
