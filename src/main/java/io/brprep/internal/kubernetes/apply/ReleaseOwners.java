package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.document.Cursor;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Who set the fields of an object in a Helm release. That is all that brprep knows of the release's
 * last manifest.
 *
 * @param chart the fields that hold what the last manifest says
 * @param others those that somebody else set
 * @param inherited those of the others that the object had before Helm adopted it
 * @param fromFiles those that another tool set from a file, which the chart may since have taken in
 * @param mayLackCharted whether somebody else has edited the object, and so may have removed a
 *     field of the chart's here, which leaves no owner
 */
record ReleaseOwners(
    FieldSet chart,
    FieldSet others,
    FieldSet inherited,
    FieldSet fromFiles,
    boolean mayLackCharted) {
  /** What Helm does to a value that a merge patch replaces whole. */
  enum Fate {
    /** The file's value is stored; if it has none, the value goes. */
    FOLLOWS_FILE,
    STAYS,
    /**
     * Somebody may have set or removed it. The file's value is sent only if the chart changes it.
     */
    OVERWRITTEN_IF_CHANGED,
    /** The file lacks an inherited value. It goes if the chart had it. */
    DROPPED_IF_ADOPTED,
    /** The file lacks a value that somebody set. It goes if they had set it over the chart's. */
    DROPPED_IF_CHARTED
  }

  static ReleaseOwners of(Submission submission, Predicate<Manager> isHelm, Shaped file) {
    Owned stored = submission.owned();
    if (submission.managers().isEmpty()) {
      FieldSet all = Fields.in(stored.object());
      return submission.followsAFile()
          ? new ReleaseOwners(all, FieldSet.EMPTY, FieldSet.EMPTY, FieldSet.EMPTY, false)
          : new ReleaseOwners(FieldSet.EMPTY, all, all, all, true);
    }
    FieldSet chart = stored.fieldsOf(isHelm);
    Manager largest =
        Collections.max(stored.managers(), Comparator.comparingInt(submission.target()::shareOf));
    FieldSet inherited = isHelm.test(largest) ? FieldSet.EMPTY : largest.fields();
    // Helm does not come to own what it adopts unchanged. A creator that has not written again
    // cannot have edited those fields since.
    Optional<Instant> created =
        Cursor.at(submission.stored()).get("metadata.creationTimestamp").time();
    boolean untouched = created.isPresent() && !largest.time().isAfter(created.get());
    if (untouched) {
      chart = chart.union(inherited.intersection(Fields.in(file)));
    }
    boolean editedByOthers =
        stored.managers().stream()
            .filter(manager -> !isHelm.test(manager) && !(untouched && manager.equals(largest)))
            .anyMatch(manager -> submission.target().shareOf(manager) > 0);
    return new ReleaseOwners(
        chart,
        stored.fieldsOf(isHelm.negate()).minus(chart),
        inherited,
        stored.fieldsOf(ReleaseOwners::deliversFiles),
        editedByOthers || lacksOnceApplied(submission, stored.object()));
  }

  /** An edit that only removes leaves no manager, but kubectl's record can still show the field. */
  private static boolean lacksOnceApplied(Submission submission, Shaped stored) {
    Optional<JsonNode> lastApplied = ClientSideMigration.readableLastApplied(stored.value());
    if (lastApplied.isEmpty()) {
      return false;
    }
    FieldSet gone = Fields.removed(stored.holding(lastApplied.get()), stored);
    return submission.target().content().stream().anyMatch(field -> !gone.below(field).isEmpty());
  }

  private static boolean deliversFiles(Manager manager) {
    return manager.applies()
        || manager.isUpdater(Kubectl.CLIENT_SIDE_MANAGER)
        || new ArgoCd().wrote(manager);
  }

  ReleaseOwners below(Step step) {
    boolean madeByHand = others.member() && !inherited.member() && !fromFiles.member();
    return new ReleaseOwners(
        chart.below(step),
        others.below(step),
        inherited.below(step),
        fromFiles.below(step),
        mayLackCharted && !madeByHand);
  }

  /**
   * The fate of the value that these are the owners of.
   *
   * @param written the file's value, or a missing node
   * @param wanted the same with its defaults
   */
  Fate fateOf(Shaped stored, Shaped written, Shaped wanted) {
    FieldSet differing = Fields.changed(wanted, stored);
    FieldSet edited = differing.intersection(others);
    if (!differing.intersection(chart).isEmpty()) {
      return Fate.FOLLOWS_FILE;
    }
    boolean isNew = stored.value().isMissingNode() && !written.value().isNull();
    if (isNew || !Fields.removed(wanted, stored).isEmpty() || isReordered(stored, wanted)) {
      return mayLackCharted ? Fate.OVERWRITTEN_IF_CHANGED : Fate.FOLLOWS_FILE;
    }
    if (edited.isEmpty()) {
      return Fate.FOLLOWS_FILE;
    }
    if (!written.value().isMissingNode() && !edited.intersection(Fields.in(written)).isEmpty()) {
      return Fate.OVERWRITTEN_IF_CHANGED;
    }
    if (!edited.intersection(inherited).isEmpty()) {
      return Fate.DROPPED_IF_ADOPTED;
    }
    boolean onlyByHand = others.equals(edited) && edited.intersection(fromFiles).isEmpty();
    return onlyByHand && areNewBlocks(stored, edited, chart) ? Fate.STAYS : Fate.DROPPED_IF_CHARTED;
  }

  private static boolean isReordered(Shaped stored, Shaped wanted) {
    Set<Step> items = wanted.parts().keySet();
    return stored.value().isArray()
        && !stored.parts().keySet().stream()
            .filter(items::contains)
            .toList()
            .equals(List.copyOf(items));
  }

  /** Whoever makes a map or a list item owns it, so the chart did not have one that others own. */
  private static boolean areNewBlocks(Shaped stored, FieldSet edited, FieldSet chart) {
    if (edited.member()) {
      return stored.isGranular() && chart.isEmpty();
    }
    return stored.parts().entrySet().stream()
        .filter(part -> !edited.below(part.getKey()).isEmpty())
        .allMatch(
            part ->
                areNewBlocks(
                    part.getValue(), edited.below(part.getKey()), chart.below(part.getKey())));
  }
}
