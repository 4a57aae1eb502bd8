package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.Located;
import io.brprep.internal.core.Words;
import java.time.Duration;
import java.util.List;

/** The settings that govern failovers and updates. */
final class FailoverChecks {
  private static final Duration LEAST_COOLDOWN = Duration.ofMinutes(5);
  private static final Duration TOO_LONG_A_LEASE = Duration.ofSeconds(60);

  private FailoverChecks() {}

  static void readerLag(Group group, Findings findings) {
    long limit = group.tuning().maxLagSeconds();
    group
        .tuning()
        .readerMaxLagSeconds()
        .filter(reader -> reader.value() > limit)
        .ifPresent(
            reader ->
                findings.add(
                    reader.path(),
                    "replication.readOnlyMaxLagSeconds (%s) is above maxLagSeconds (%s); the reader endpoint is now looser than the group threshold"
                        .formatted(reader.value(), limit)));
  }

  static void recreate(Group group, Findings findings) {
    if (group.strategy().isRecreate()) {
      findings.add(
          group.strategy().path(),
          "updateStrategy Recreate patches every site Deployment in one pass; both sites can"
              + " restart at once");
    }
  }

  static void overflowingNumber(Group group, Findings findings) {
    for (Located<Long> number : group.tuning().overflowingNumbers()) {
      findings.about(number.path(), number.value() + " does not fit in this field's 32 bits");
    }
  }

  static void unparsableDuration(Group group, Findings findings) {
    if (!group.has(Release.Trait.STRICT_ADMISSION)) {
      for (Located<String> text : group.tuning().unparsableDurations()) {
        findings.about(
            text.path(),
            Words.quote(text.value())
                + " is no Go duration; the operator will stop managing every group");
      }
    }
  }

  static void timers(Group group, Findings findings) {
    group
        .tuning()
        .failoverCooldown()
        .filter(cooldown -> cooldown.value().compareTo(LEAST_COOLDOWN) < 0)
        .ifPresent(cooldown -> findings.about(cooldown.path(), "under 5m, failovers can cascade"));
    group
        .tuning()
        .leaseTimeout()
        .filter(lease -> lease.value().compareTo(TOO_LONG_A_LEASE) >= 0)
        .ifPresent(
            lease -> findings.about(lease.path(), "at 60s or more, fencing outlasts the DNS TTL"));
  }

  static void oneZone(Group group, Findings findings) {
    List<Located<String>> zones =
        group.candidates().stream().flatMap(site -> site.zone().stream()).toList();
    if (zones.size() > 1
        && zones.size() == group.candidates().size()
        && zones.stream().map(Located::value).distinct().count() == 1) {
      findings.add(
          zones.get(1).path(), "every primary candidate is in zone " + zones.get(0).value());
    }
  }
}
