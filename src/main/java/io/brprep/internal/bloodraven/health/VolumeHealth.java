package io.brprep.internal.bloodraven.health;

import static io.brprep.internal.bloodraven.health.Quoting.bracket;
import static io.brprep.internal.bloodraven.health.Quoting.saying;
import static io.brprep.internal.bloodraven.health.Runbook.step;

import io.brprep.internal.bloodraven.group.LongOperations.VolumeGrowth;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.List;
import java.util.Optional;

/** Whether each site's data claim has the size that the spec asks for. */
final class VolumeHealth {
  private VolumeHealth() {}

  static void examine(Examination exam) {
    for (Site site : exam.group().sitesByName().values()) {
      exam.status()
          .operations()
          .volume(site.name())
          .ifPresent(volume -> examine(site, volume, exam.found()));
    }
  }

  private static void examine(Site site, VolumeGrowth volume, Reasons found) {
    Optional<Quantity> reported = Quantity.parse(volume.desiredSize());
    boolean ofSmallerSize =
        reported.isPresent()
            && site.storageSize().filter(size -> size.isAbove(reported.get())).isPresent();
    if (volume.hasFailed()) {
      found.add(new GrowthFailed(volume));
    } else if (volume.isUnderWay() || (volume.isDone() && ofSmallerSize)) {
      found.add(
          Symptom.at(
              site.name(),
              Reason.Kind.VOLUME_GROWING,
              "the volume of site " + site.name() + " has still to grow" + evidence(volume)));
    }
  }

  private static String evidence(VolumeGrowth volume) {
    return bracket(
            volume.phase(),
            volume.capacity().isEmpty() ? "" : "it has " + volume.capacity(),
            volume.desiredSize().isEmpty() ? "" : volume.desiredSize() + " asked for")
        + saying(volume.message());
  }

  private record GrowthFailed(VolumeGrowth volume) implements Reason {
    @Override
    public Kind kind() {
      return Kind.VOLUME_GROWTH_FAILED;
    }

    @Override
    public List<String> sites() {
      return List.of(volume.site());
    }

    @Override
    public String describe() {
      return "the volume of site " + volume.site() + " did not grow" + evidence(volume);
    }

    @Override
    public List<String> next(Runbook runbook) {
      String claim = "persistentvolumeclaim/" + runbook.group().objectName(volume.site() + "-data");
      return List.of(
          step("See how much room is left", runbook.inMysql(volume.site(), "df -h /var/lib/mysql")),
          step("Read what the storage driver says", runbook.kubectl("describe", claim)),
          volume.phase().equals("Unsupported")
              ? "Set allowVolumeExpansion on the claim's StorageClass, if its driver can grow a"
                  + " volume"
              : "Mend that cause, such as a full pool or a quota; do not delete the claim, which"
                  + " holds the site's data");
    }
  }
}
