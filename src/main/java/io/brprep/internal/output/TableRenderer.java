package io.brprep.internal.output;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.brprep.internal.assess.result.Fleet;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Objection;
import io.brprep.internal.assess.result.Outlook;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.change.ChangeClass;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.core.Severity;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.Words;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** {@code -o table}: a row for each group, and then how many groups have each id. */
record TableRenderer(Presentation presentation) implements Renderer {
  private static final String NONE = "<none>";
  private static final String UNKNOWN = "<unknown>";

  /** A long image or name in one row would otherwise pad every row of a fleet to its length. */
  private static final int WIDEST_TEXT = 256;

  private record Row(GroupResult group, Outlook outlook) {}

  /**
   * One column of the table.
   *
   * @param blank the cell that says nothing
   */
  private record Column(String heading, Function<Row, String> cell, String blank) {
    Column(String heading, Function<Row, String> cell) {
      this(heading, cell, NONE);
    }

    boolean isBlankIn(List<Row> rows) {
      return !rows.isEmpty() && rows.stream().map(cell).allMatch(blank::equals);
    }
  }

  private static final List<Column> COLUMNS =
      List.of(
          new Column("NAMESPACE", row -> firstCell(row.group().id().namespace())),
          new Column("NAME", row -> text(row.group().id().name())),
          new Column("ACTIVE", row -> text(row.outlook().activeSite().orElse(NONE))),
          new Column("AFTER", row -> text(row.outlook().activeSiteAfter().orElse(UNKNOWN))),
          new Column("IMAGE", row -> images(row.outlook().images())),
          new Column("TARGET", row -> images(row.outlook().newImage().stream().toList())),
          new Column("CLASS", TableRenderer::changeClass),
          new Column("LAG", row -> number(row.outlook().lagSeconds(), "s"), UNKNOWN),
          new Column("EVICTS", row -> number(row.outlook().evictedPods(), "")),
          new Column("BLOCKED", row -> ids(Objection.blockers(row.group()))),
          new Column("SKIPPED", row -> Integer.toString(row.group().skips().size()), "0"),
          new Column("APPLYABLE", row -> Boolean.toString(row.group().applyable())),
          new Column("FINDINGS", row -> ids(Objection.findings(row.group(), Severity.RISK))));

  /** It comes last, and only while some group has one, so the other columns keep their places. */
  private static final Column COOLDOWN =
      new Column(
          "COOLDOWN",
          row -> row.group().prediction().cooldownEnd().map(Instant::toString).orElse(NONE));

  @Override
  public void render(Report report, Writer out) throws IOException {
    List<GroupResult> groups = report.shown();
    if (report.touchesNoGroup()) {
      write("summary: " + ReportWords.NO_GROUP_TOUCHED, out);
    }
    if (report.hasNoGroup()) {
      for (Unchecked skip : report.unchecked()) {
        write(Printable.of(ReportWords.skip(skip)), out);
      }
      return;
    }
    List<String> rows = Columns.aligned(rows(groups));
    write(painted(Style.HEADING, rows.get(0)), out);
    for (int i = 0; i < groups.size(); i++) {
      boolean objected = !Objection.to(groups.get(i), presentation.thresholds()).isEmpty();
      write(objected ? painted(Style.BAD, rows.get(i + 1)) : rows.get(i + 1), out);
    }
    List<List<String>> counts = counts(groups);
    if (counts.size() > 1) {
      List<String> lines = Columns.aligned(counts);
      write("\n" + painted(Style.HEADING, lines.get(0)), out);
      write(String.join("\n", lines.subList(1, lines.size())), out);
    }
    List<String> notes = notes(report);
    if (!notes.isEmpty()) {
      write(notes.stream().map(Printable::of).collect(joining("\n", "\n", "")), out);
    }
  }

  /** A script finds a column by its place, so only a terminal goes without the blank ones. */
  private List<List<String>> rows(List<GroupResult> groups) {
    List<Row> rows = groups.stream().map(group -> new Row(group, group.outlook())).toList();
    List<Column> columns =
        Stream.concat(
                COLUMNS.stream(),
                Stream.of(COOLDOWN).filter(column -> !column.isBlankIn(rows) && !rows.isEmpty()))
            .filter(column -> !presentation.onTerminal() || !column.isBlankIn(rows))
            .toList();
    List<List<String>> cells = new ArrayList<>();
    cells.add(columns.stream().map(Column::heading).toList());
    for (Row row : rows) {
      cells.add(columns.stream().map(column -> column.cell().apply(row)).toList());
    }
    return cells;
  }

  /** Worst first, and the commonest first among equals. */
  private static List<List<String>> counts(List<GroupResult> groups) {
    Multiset<Objection> counted = HashMultiset.create();
    for (GroupResult group : groups) {
      Stream.of(
              Objection.findings(group, Severity.RISK),
              Objection.blockers(group),
              Objection.missedThresholds(group, List.of()),
              Objection.skips(group))
          .flatMap(List::stream)
          .distinct()
          .forEach(counted::add);
    }
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("ID", "GROUPS", "KIND"));
    counted.elementSet().stream()
        .sorted(
            comparing(Objection::kind)
                .thenComparing(each -> -counted.count(each))
                .thenComparing(Objection::id))
        .forEach(
            each ->
                rows.add(
                    List.of(
                        each.id(), Integer.toString(counted.count(each)), Words.id(each.kind()))));
    return rows;
  }

  private static List<String> notes(Report report) {
    List<String> notes = new ArrayList<>();
    List<String> assumed =
        report.shown().stream()
            .filter(group -> group.outlook().assumed())
            .map(group -> group.id().toString())
            .toList();
    if (!assumed.isEmpty()) {
      notes.add("ACTIVE is assumed from declaration order for " + Words.few(assumed));
    }
    notes.addAll(CommonCauses.lines(report));
    report.fleet().ifPresent(fleet -> notes.addAll(new WaveWords(report, fleet).lines()));
    report
        .fleet()
        .flatMap(Fleet::gate)
        .ifPresent(gate -> notes.add("gate: " + ReportWords.state(gate)));
    report.unchecked().forEach(skip -> notes.add(ReportWords.skip(skip)));
    if (report.needsSummary()) {
      notes.add("summary: " + ReportWords.summary(report));
    }
    return notes;
  }

  private static String changeClass(Row row) {
    return row.group()
        .changeClass()
        .map(ChangeClass::id)
        .orElse(row.outlook().inDoubt() ? UNKNOWN : NONE);
  }

  private static String number(Optional<? extends Number> value, String unit) {
    return value.map(known -> known + unit).orElse(UNKNOWN);
  }

  private static String images(List<Image> images) {
    return text(
        images.isEmpty() ? NONE : images.stream().map(Image::reference).collect(joining(",")));
  }

  private static String ids(List<Objection> objections) {
    return objections.isEmpty()
        ? NONE
        : objections.stream()
            .sorted(comparing(Objection::kind))
            .map(Objection::id)
            .distinct()
            .collect(joining(","));
  }

  /** A user's text as exactly one word, so that awk and cut find every column. */
  private static String text(String value) {
    String word = CharMatcher.whitespace().replaceFrom(Printable.of(value), "\\x20");
    return word.isEmpty() ? NONE : Ascii.truncate(word, WIDEST_TEXT, "...");
  }

  /**
   * CI runners obey a line that begins with {@code ::} or {@code ##}. No real namespace has either.
   */
  private static String firstCell(String namespace) {
    return text(namespace).replace(":", "\\x3a").replace("#", "\\x23");
  }

  private String painted(Style style, String line) {
    return presentation.colored() ? style.paint(line) : line;
  }

  private static void write(String line, Writer out) throws IOException {
    out.write(line);
    out.write('\n');
  }
}
