package io.brprep.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableTest {
  private static final Sample GOOD = Sample.good(Generation.V1_8);
  private static final Splitter CELLS = Splitter.on(' ').omitEmptyStrings();

  private final Command command;

  TableTest(@TempDir Path folder) {
    command = Command.in(folder);
  }

  private String table(Sample group, String target) {
    return command.withInput(group).run("-", "--target-image", target, "-o", "table").out();
  }

  private static Map<String, String> firstRow(String table) {
    List<String> lines = table.lines().toList();
    List<String> headings = CELLS.splitToList(lines.get(0));
    List<String> cells = CELLS.splitToList(lines.get(1));
    assertThat(cells).hasSameSizeAs(headings);
    Map<String, String> row = new HashMap<>();
    for (int i = 0; i < cells.size(); i++) {
      row.put(headings.get(i), cells.get(i));
    }
    return row;
  }

  @Test
  void aGroupThatNothingRestartsKeepsItsActiveSite() {
    Sample lagging = GOOD.runningOn("pdx").with("status.sites.0.secondsBehindSource", "742");

    assertThat(firstRow(table(lagging, "")))
        .containsAllEntriesOf(
            Map.of(
                "ACTIVE", "pdx", "AFTER", "pdx", "LAG", "742s", "EVICTS", "0", "CLASS", "<none>"));
  }

  @Test
  void whatWasNotReadIsUnknownAndNeverZero() {
    String table = table(GOOD, "9.7.2");

    assertThat(firstRow(table))
        .containsAllEntriesOf(
            Map.of(
                "AFTER",
                "pdx",
                "TARGET",
                "mysql:9.7.2",
                "LAG",
                "<unknown>",
                "EVICTS",
                "<unknown>"));
    assertThat(table).contains("ACTIVE is assumed from declaration order for ledger-db/ledger");
  }

  @Test
  void recreatePromisesNoActiveSite() {
    Sample recreate = GOOD.runningOn("iad").with("spec.updateStrategy.type", "Recreate");

    assertThat(firstRow(table(recreate, "9.7.2"))).containsEntry("AFTER", "<unknown>");
  }

  @Test
  void aLivePlanCountsItsEvictions() {
    assertThat(firstRow(OutputFormat.TABLE.renderer().toText(Reports.live("prod"))))
        .containsEntry("EVICTS", Integer.toString(Reports.EVICTED_PODS));
  }

  @Test
  void aUsersTextStaysOneCell() {
    Sample odd = GOOD.with("metadata.name", "\"a b\\nc\"").with("spec.image", "my sql");

    assertThat(firstRow(table(odd, "")))
        .containsEntry("NAME", "a\\x20b\\nc")
        .containsEntry("APPLYABLE", "false");
  }

  @Test
  void anIdIsCountedOnceForEachGroupThatHasIt() {
    Sample floating = GOOD.with("spec.image", "mysql:9");
    command.save("a.json", floating.with("spec.typo", "1").with("spec.slip", "1"));
    command.save("b.json", floating);

    assertThat(command.run("a.json", "b.json", "-o", "table").lines())
        .map(line -> String.join(" ", CELLS.split(line)))
        .containsSubsequence("ID GROUPS KIND", "unknown-field 1 reject", "floating-tag 2 risk");
  }
}
