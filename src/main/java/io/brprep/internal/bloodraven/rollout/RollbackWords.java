package io.brprep.internal.bloodraven.rollout;

import static java.util.stream.Collectors.joining;

import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Words;
import java.util.List;
import java.util.stream.Stream;

/** Says the way back as a clause. */
public final class RollbackWords {
  private static final String RESTORE =
      "only a restore leads back: a new group from a backup taken before the change, without the"
          + " writes since";

  private RollbackWords() {}

  public static String of(Rollback rollback) {
    if (rollback instanceof Rollback.Restore restore) {
      String fields = few(restore.fields());
      return switch (restore.reason()) {
        case DATA_GONE -> "reverting " + fields + " brings no data back; " + RESTORE;
        case NOT_KNOWN ->
            "whether reverting " + fields + " undoes the edit is not known; assume that " + RESTORE;
        case MUST_STAY -> fields + " must stay once applied; " + RESTORE;
        case GROUP_DELETED -> "creating the group again brings no data back; " + RESTORE;
      };
    }
    if (rollback instanceof Rollback.OperatorBack back) {
      return "install %s again, which is a rollout like this one; newer definitions cannot be taken back, and nothing leads back to 1.6"
          .formatted(
              back.release().map(release -> "operator " + release).orElse("the earlier operator"));
    }
    if (rollback instanceof Rollback.ZoneRebuilt lost) {
      return "nothing brings "
          + lost.zone()
          + " back; add a site in another zone, which is cloned from the primary, or restore a"
          + " backup if no site is left";
    }
    if (rollback instanceof Rollback.FailBack back) {
      return Stream.concat(
              back.drainedNodes().isEmpty()
                  ? Stream.empty()
                  : Stream.of("uncordon " + Words.few(List.copyOf(back.drainedNodes()))),
              back
                  .site()
                  .map(site -> "ask for a planned failover to " + site + " after the cooldown")
                  .stream())
          .collect(joining(", then "));
    }
    return rollback instanceof Rollback.Revert revert
        ? withVersions(revert)
        : "there is nothing to put back, since the spec and the active site stay";
  }

  private static String withVersions(Rollback.Revert revert) {
    return switch (revert.versions()) {
      case WITHIN_SERIES -> steps(revert);
      case DOWNGRADE ->
          "once a site has started on the new version the old image cannot read its data; "
              + RESTORE;
      case UNDECIDABLE ->
          "the tags do not tell whether the old image can read the data afterwards; if it can, %s; if not, %s"
              .formatted(steps(revert), RESTORE);
      case NEWER_SERIES, SKIPS_LTS ->
          steps(revert)
              + "; but a site whose mysqld no longer starts is skipped, and needs a reclone or a"
              + " restore";
    };
  }

  private static String steps(Rollback.Revert revert) {
    String previous = "spec";
    if (revert.secrets()) {
      previous = revert.spec() ? "spec and Secrets" : "contents of the Secret";
    }
    return revert
            .image()
            .map(image -> "set spec.image back to " + image)
            .orElse("apply the previous " + previous)
        + (revert.restarts() ? ", which is a rollout like this one" : "")
        + (revert.kept().isEmpty() ? "" : ", but leave " + few(revert.kept()) + " as applied")
        + revert
            .movingImage()
            .map(
                image ->
                    "; but the tag of "
                        + image
                        + " moves, so it may not lead back: note the digest that the pods run now,"
                        + " and go back to that")
            .orElse("")
        + revert.harms().stream()
            .map(harm -> "; that is destructive, since it " + harm(harm))
            .collect(joining());
  }

  private static String harm(Rollback.Harm harm) {
    return switch (harm) {
      case REMOVES_SITE ->
          "removes the new site, which may be active by then, and orphans its claim";
      case DELETES_CACHE -> "deletes the cache with what it holds";
      case ARMS_RESTORE -> "arms the restore again, which drops the live schemas";
    };
  }

  private static String few(List<FieldPath> fields) {
    return Words.few(fields.stream().map(FieldPath::toString).toList());
  }
}
