package io.brprep.internal.assess.check;

import io.brprep.internal.bloodraven.group.Setting;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.pods.NextPod;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.podadmission.LimitDefaults;
import io.brprep.internal.kubernetes.podadmission.Size;
import io.brprep.internal.kubernetes.values.Quantity;
import io.brprep.internal.mysql.BufferPool;
import io.brprep.internal.mysql.OptionLine;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Whether InnoDB's buffer pool fits the memory limit that each site's mysqld will have. */
final class MemoryChecks {
  private static final String MEMORY = "memory";

  private MemoryChecks() {}

  static void bufferPool(Subject subject, GroupSettings settings, Findings findings) {
    Set<String> withOwnPool = new HashSet<>();
    settings.forEach(
        findings,
        file -> {
          Optional<Setting> entry = file.entryFor(BufferPool.OPTION);
          if (entry.isEmpty()) {
            return;
          }
          file.sites().forEach(site -> withOwnPool.add(site.name()));
          if (file.options().value(BufferPool.OPTION).isPresent()) {
            BufferPool pool = BufferPool.of(file.options());
            for (Site site : file.sites()) {
              limitReached(site, pool, subject, findings)
                  .ifPresent(
                      limit ->
                          findings.about(
                              entry.get().path(),
                              describe(entry.get(), pool) + " is not below " + limit));
            }
          }
        });
    for (Site site : subject.group().sites()) {
      if (!withOwnPool.contains(site.name())
          && !hasOwnLimit(site)
          && !subject.cluster().isOffline()) {
        limitReached(site, BufferPool.DEFAULT, subject, findings)
            .ifPresent(
                limit ->
                    findings.about(
                        site.path(),
                        "MySQL's default %s, 128M, is not below %s"
                            .formatted(BufferPool.OPTION, limit)));
      }
    }
  }

  /** The limit that the pool reaches, in words. */
  private static Optional<String> limitReached(
      Site site, BufferPool pool, Subject subject, Findings findings) {
    Size declared = NextPod.sizeOfMysql(site);
    if (hasOwnLimit(site)) {
      return reaches(pool, declared)
          ? Optional.of("the memory limit of site " + site.name())
          : Optional.empty();
    }
    Fact<List<LimitDefaults>> defaults = subject.namespace().limitDefaults();
    findings.given(defaults, read -> {});
    List<LimitDefaults> orders = defaults.fold(known -> known, gap -> List.of());
    long reached = orders.stream().filter(order -> reaches(pool, order.fill(declared))).count();
    if (reached == 0) {
      return Optional.empty();
    }
    if (reached < orders.size()) {
      findings.cannotTell(LimitDefaults.disagreement(orders.get(0).ranges()));
      return Optional.empty();
    }
    return Optional.of("the namespace's default memory limit, which site " + site.name() + " gets");
  }

  private static boolean hasOwnLimit(Site site) {
    return NextPod.sizeOfMysql(site).limits().has(MEMORY);
  }

  /** A limit of zero is no limit. */
  private static boolean reaches(BufferPool pool, Size size) {
    return size.limits()
        .get(MEMORY)
        .filter(limit -> limit.isAbove(Quantity.ZERO) && !limit.isAbove(new Quantity(pool.bytes())))
        .isPresent();
  }

  private static String describe(Setting entry, BufferPool pool) {
    String written =
        Words.abridge(new OptionLine(BufferPool.OPTION, entry.value()).argument().orElse(""));
    return pool.mebibytes() == pool.askedMebibytes()
        ? written
        : "%s, which mysqld rounds up to %sM,".formatted(written, pool.mebibytes());
  }
}
