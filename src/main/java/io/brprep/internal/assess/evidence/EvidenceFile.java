package io.brprep.internal.assess.evidence;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.NullNode;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Spelling;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import io.brprep.internal.document.SyntaxException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The stored form of {@link Evidence}. Every later release must read what this one does. */
public final class EvidenceFile {
  /** YAML's timestamp, with optional seconds and the offsets that people type. */
  private static final Pattern TIME =
      Pattern.compile(
          "(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:(?:T|\\s+)(\\d\\d?):(\\d\\d)(?::(\\d\\d)([.,]\\d+)?)?)?"
              + "\\s*(Z|UTC|GMT|(?:UTC|GMT)?([+-])(\\d\\d?)(?::?(\\d\\d))?)?",
          Pattern.CASE_INSENSITIVE);

  private final Document document;

  private EvidenceFile(Document document) {
    this.document = document;
  }

  /** A file for this change in which nothing is attested yet. */
  public static String template(String changeDigest) {
    return """
    # Evidence for one change to one cluster. Fill in what has been done.
    # Times need a zone, as in YYYY-MM-DDThh:mm:ssZ or with an offset such as +02:00.
    change: %s
    communication:
      sentAt:
      to: []
      reference:
    etcdSnapshot:
      takenAt:
      verifiedAt:
      offCluster:
      location:
      # Where there is no etcd to reach, say why instead:
      notApplicable:
    rollback:
      testedAt:
      reference:
    drainRehearsal:
      rehearsedAt:
      reference:
    # Only where brprep cannot tell whether the backups' endpoint is outside the cluster:
    backup:
      offCluster:
    """
        .formatted(changeDigest);
  }

  /**
   * Reads an evidence file.
   *
   * @throws SyntaxException for an unknown key, or a value that cannot be understood
   */
  public static Evidence parse(String text) {
    List<Document> documents = Documents.parse(text);
    if (documents.size() > 1) {
      throw new SyntaxException(
          documents.get(1).lines().line(), "evidence is one document, and this is a second");
    }
    return new EvidenceFile(documents.isEmpty() ? Document.of(NullNode.instance) : documents.get(0))
        .read();
  }

  private Evidence read() {
    Cursor root = document.cursor();
    allowOnly(
        root, "change", "communication", "etcdSnapshot", "rollback", "drainRehearsal", "backup");
    return new Evidence(
        text(root.field("change")),
        section(root.field("communication"), "sentAt", "to", "reference")
            .map(
                sent ->
                    new Evidence.Communication(
                        time(sent.field("sentAt")),
                        recipients(sent.field("to")),
                        text(sent.field("reference")))),
        section(
                root.field("etcdSnapshot"),
                "takenAt",
                "verifiedAt",
                "offCluster",
                "location",
                "notApplicable")
            .map(this::snapshot),
        exercise(root.field("rollback"), "testedAt"),
        exercise(root.field("drainRehearsal"), "rehearsedAt"),
        section(root.field("backup"), "offCluster")
            .map(backup -> isAffirmed(backup.field("offCluster"))));
  }

  private boolean isAffirmed(Cursor value) {
    if (isFilled(value) && !value.node().isBoolean()) {
      throw fault(value, "must be true or false, without quotes");
    }
    return value.isTrue();
  }

  private Evidence.EtcdSnapshot snapshot(Cursor snapshot) {
    boolean offCluster = isAffirmed(snapshot.field("offCluster"));
    Cursor notApplicable = snapshot.field("notApplicable");

    if (notApplicable.isTrue() || notApplicable.node().isNumber()) {
      throw fault(notApplicable, "must give the reason in words");
    }
    return new Evidence.EtcdSnapshot(
        time(snapshot.field("takenAt")),
        time(snapshot.field("verifiedAt")),
        offCluster,
        text(snapshot.field("location")),
        notApplicable.isFalse() ? Optional.empty() : text(notApplicable));
  }

  private Optional<Evidence.Exercise> exercise(Cursor exercise, String when) {
    return section(exercise, when, "reference")
        .map(done -> new Evidence.Exercise(time(done.field(when)), text(done.field("reference"))));
  }

  private Optional<Cursor> section(Cursor section, String... keys) {
    allowOnly(section, keys);
    return Optional.of(section)
        .filter(given -> given.fields().values().stream().anyMatch(EvidenceFile::isFilled));
  }

  private void allowOnly(Cursor object, String... keys) {
    List<String> known = List.of(keys);
    if (object.exists() && !object.node().isObject()) {
      throw fault(object, "must be a map with the keys " + String.join(", ", known));
    }
    object
        .fields()
        .forEach(
            (key, value) -> {
              if (!known.contains(key)) {
                throw fault(
                    value,
                    "is an unknown key"
                        + Spelling.hintOr(key, known, "the keys are " + String.join(", ", known)));
              }
            });
  }

  private static boolean isFilled(Cursor value) {
    return value.exists()
        && (value.node().isValueNode()
            ? !value.node().asText().isBlank()
            : !value.node().isEmpty());
  }

  private List<String> recipients(Cursor to) {
    return (to.node().isArray() ? to.items() : List.of(to))
        .stream().flatMap(each -> text(each).stream()).toList();
  }

  private Optional<String> text(Cursor value) {
    if (value.node().isContainerNode() || value.node().isBoolean()) {
      throw fault(value, "must be text");
    }
    return Optional.of(value)
        .filter(EvidenceFile::isFilled)
        .map(given -> given.node().asText().strip());
  }

  private Optional<Instant> time(Cursor value) {
    try {
      return text(value).map(EvidenceFile::parseTime);
    } catch (DateTimeException e) {
      throw fault(value, requireNonNull(e.getMessage()));
    }
  }

  /**
   * Reads a time as people type it.
   *
   * @throws DateTimeException with the end of a sentence that says what is wrong
   */
  public static Instant parseTime(String text) {
    Matcher time = TIME.matcher(text);
    String example = "write it as 2026-12-01T09:00:00Z or 2026-12-01 10:00 +01:00";
    if (!time.matches()) {
      throw new DateTimeException(
          Words.quote(text) + " is not a time with a numeric zone; " + example);
    }
    if (time.group(4) == null || time.group(8) == null) {
      throw new DateTimeException(
          Words.quote(text)
              + (time.group(4) == null
                  ? " has no time of day and no time zone; "
                  : " has no time zone; ")
              + example);
    }
    int sign = "-".equals(time.group(9)) ? -1 : 1;
    IntUnaryOperator part =
        group -> time.group(group) == null ? 0 : Integer.parseInt(time.group(group));
    int nanos =
        time.group(7) == null ? 0 : Integer.parseInt((time.group(7) + "00000000").substring(1, 10));
    try {
      return LocalDate.of(part.applyAsInt(1), part.applyAsInt(2), part.applyAsInt(3))
          .atTime(part.applyAsInt(4), part.applyAsInt(5), part.applyAsInt(6), nanos)
          .toInstant(
              ZoneOffset.ofHoursMinutes(sign * part.applyAsInt(10), sign * part.applyAsInt(11)));
    } catch (DateTimeException e) {
      throw new DateTimeException(Words.quote(text) + " is a time that does not exist", e);
    }
  }

  private SyntaxException fault(Cursor value, String problem) {
    String name = value.path() instanceof FieldPath.Root ? "evidence" : value.path().toString();
    return new SyntaxException(
        document.lines().lineOf(value.path()).orElse(1), name + " " + problem);
  }
}
