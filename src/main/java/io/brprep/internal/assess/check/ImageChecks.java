package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.group.ImageSyntax;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Located;
import io.brprep.internal.core.Words;
import io.brprep.internal.mysql.MysqlVersion;
import io.brprep.internal.mysql.VersionMove;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The MySQL image, and the move from one version to another. */
final class ImageChecks {
  private static final String SUPPORTED_SERIES = "9.7";
  private static final Set<String> OLD_SERIES = Set.of("5.5", "5.6", "5.7");

  /** It was never released, and the examples of the script that brprep replaces move to it. */
  private static final String EXAMPLE_SERIES = "9.8";

  private ImageChecks() {}

  static void floatingTag(Subject subject, Findings findings) {
    if (subject.proposal().declaredImage().filter(Image::isFloating).isPresent()) {
      findings.add(
          Group.IMAGE,
          "spec.image is a floating tag; pin an immutable one or a restart can drift you onto an"
              + " unsupported MySQL");
    }
  }

  static void floatingTarget(Subject subject, Findings findings) {
    subject
        .group()
        .image()
        .filter(
            target ->
                target.isFloating()
                    && !subject.proposal().declaredImage().equals(Optional.of(target)))
        .ifPresent(
            target ->
                findings.add(
                    Group.IMAGE,
                    "the target "
                        + target
                        + " is a floating tag; the version that it brings is not known"));
  }

  static void invalid(Group group, Findings findings) {
    for (Located<Image> image : group.pods().images()) {
      ImageSyntax.fault(image.value())
          .ifPresent(
              fault ->
                  findings.about(
                      image.path(),
                      "no container runtime takes "
                          + Words.abridge(image.value().reference())
                          + ": "
                          + fault));
    }
  }

  /** Another image may have its own numbers, so there only 5.5 to 5.7 are taken for MySQL's. */
  static void tooOld(Group group, Findings findings) {
    if (group.image().isEmpty()) {
      return;
    }
    Image image = group.image().get();
    boolean tooOld =
        image.isOfficialMysql()
            ? image.tag().flatMap(MysqlVersion::majorOfTag).equals(Optional.of(5))
            : image.version().filter(version -> OLD_SERIES.contains(version.series())).isPresent();
    if (tooOld) {
      findings.about(
          Group.IMAGE,
          Words.abridge(image.reference())
              + " is older than MySQL 8.0, and cannot start with the operator's configuration");
    }
  }

  /** Another image may have its own numbers, so there only a slip from MySQL 8 or 9 counts. */
  static void implausible(Group group, Findings findings) {
    Optional<String> tag = group.image().flatMap(Image::tag).filter(MysqlVersion::isImplausibleTag);
    if (tag.isPresent()
        && (group.image().orElseThrow().isOfficialMysql() || tag.get().matches("v?[89]\\..*"))) {
      findings.about(Group.IMAGE, "MySQL has no version " + Words.abridge(tag.get()));
    }
  }

  static void unsupported(Group group, Findings findings) {
    group
        .image()
        .flatMap(Image::version)
        .filter(version -> !version.series().equals(SUPPORTED_SERIES))
        .ifPresent(
            version ->
                findings.add(
                    Group.IMAGE,
                    "the operator supports MySQL "
                        + SUPPORTED_SERIES
                        + " only, not "
                        + version.series()));
  }

  static void downgrade(Subject subject, Findings findings) {
    move(
        subject, findings, VersionMove.DOWNGRADE, "is a downgrade that MySQL cannot make in place");
  }

  static void skipsLts(Subject subject, Findings findings) {
    move(
        subject,
        findings,
        VersionMove.SKIPS_LTS,
        "skips an LTS series, which MySQL does not allow in place");
  }

  static void oneWay(Subject subject, Findings findings) {
    Optional<MysqlVersion> target = subject.group().image().flatMap(Image::version);
    if (target.isPresent()
        && target.get().series().equals(EXAMPLE_SERIES)
        && subject.running().flatMap(Group::image).flatMap(Image::version).isPresent()) {
      return;
    }
    move(
        subject,
        findings,
        VersionMove.NEWER_SERIES,
        "enters a new series; reverting the image will not undo it");
  }

  private static void move(Subject subject, Findings findings, VersionMove wanted, String fault) {
    List<Image> running =
        subject.rollout().map(rollout -> rollout.situation().runningImages()).orElse(List.of());
    subject
        .group()
        .image()
        .ifPresent(
            after ->
                running.stream()
                    .filter(before -> !before.equals(after))
                    .forEach(before -> move(before, after, wanted, fault, findings)));
  }

  private static void move(
      Image before, Image after, VersionMove wanted, String fault, Findings findings) {
    String move = before + " to " + after;
    VersionMove found = before.moveTo(after);
    if (found == VersionMove.UNDECIDABLE) {
      findings.cannotTell(
          new Gap(Gap.Cause.UNTELLING, move, "the tags do not tell which versions these are"));
    } else if (found == wanted) {
      findings.add(Group.IMAGE, "the move from " + move + " " + fault);
    }
  }
}
