package io.brprep.internal.bloodraven.health;

import static io.brprep.internal.bloodraven.health.Runbook.step;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.HashedSecrets;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.Secret;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Whether every site has a pod, and that pod runs the stored spec. */
final class PodHealth {
  /** By then the operator has found any drift, and it shows as an update or a hold. */
  private static final Duration DRIFT_SHOWS_WITHIN = Duration.ofMinutes(2);

  private PodHealth() {}

  static void examine(Examination exam) {
    Optional<Write> write = recentWrite(exam);
    exam.found()
        .given(
            RunningPods.of(exam.group(), exam.source()),
            Reason.Kind.POD_BEHIND,
            running -> {
              examineDrift(exam, running);
              exam.group()
                  .sitesByName()
                  .keySet()
                  .forEach(site -> examinePod(exam, site, running.pod(site), write));
            });
  }

  private static void examineDrift(Examination exam, RunningPods running) {
    Map<String, List<PodDifference>> behind = new LinkedHashMap<>();
    for (String site : exam.group().sitesByName().keySet()) {
      List<PodDifference> differences =
          running.differences(site).stream()
              .filter(each -> each.restartsUnder(exam.group().strategy()))
              .toList();
      if (!differences.isEmpty()) {
        behind.put(site, differences);
      }
    }
    // Sites that lack the same are told together.
    behind.keySet().stream()
        .collect(groupingBy(behind::get, LinkedHashMap::new, toList()))
        .forEach(
            (differences, sites) -> exam.found().add(new Behind(exam.group(), sites, differences)));
  }

  private static void examinePod(
      Examination exam, String site, Optional<SitePod> pod, Optional<Write> write) {
    String what = "site " + site;
    if (pod.isEmpty()) {
      exam.found()
          .cannotRuleOut(
              Reason.Kind.POD_NOT_READY, site, new Gap(Gap.Cause.UNTELLING, what, "it has no pod"));
      return;
    }
    pod.get()
        .trouble()
        .ifPresent(
            trouble ->
                exam.found()
                    .cannotRuleOut(
                        Reason.Kind.POD_NOT_READY,
                        site,
                        new Gap(
                            Gap.Cause.UNTELLING,
                            what,
                            "pod " + pod.get().name() + " " + trouble.describe())));
    if (write.isPresent() && pod.get().isOlderThan(write.get().time())) {
      String why =
          "%s was written at %s, and whether an older pod restarts for that shows only %s"
              .formatted(
                  write.get().object(),
                  write.get().time(),
                  startsNoUpdate(exam)
                      ? "once the Secret has " + Secret.REPLICATION_USER
                      : "by " + write.get().time().plus(DRIFT_SHOWS_WITHIN));
      exam.found()
          .cannotRuleOut(Reason.Kind.RECENT_WRITE, site, new Gap(Gap.Cause.UNTELLING, what, why));
    }
  }

  /** Nothing in a pod shows my.cnf or a Secret's contents, so only the times of writes can tell. */
  private static Optional<Write> recentWrite(Examination exam) {
    Group group = exam.group();
    List<Write> writes = new ArrayList<>();
    group.metadata().specWritten().ifPresent(time -> writes.add(new Write("the spec", time)));
    for (String name : HashedSecrets.namedBy(group)) {
      if (!HashedSecrets.keysOf(name, group).isEmpty()) {
        exam.found()
            .given(
                exam.source().storedSecret(exam.inNamespace(name)),
                Reason.Kind.RECENT_WRITE,
                secret ->
                    secret
                        .flatMap(Secret::written)
                        .ifPresent(time -> writes.add(new Write("Secret " + name, time))));
      }
    }
    return writes.stream()
        .max(Comparator.comparing(Write::time))
        .filter(
            write ->
                write.time().plus(DRIFT_SHOWS_WITHIN).isAfter(exam.now()) || startsNoUpdate(exam));
  }

  /** Without a replication user, 1.6 begins no ordered update, and its status does not say so. */
  private static boolean startsNoUpdate(Examination exam) {
    return exam.group().strategy().isOrdered()
        && exam.group()
            .security()
            .dsnSecret()
            .flatMap(
                name ->
                    exam.source()
                        .storedSecret(exam.inNamespace(name.value()))
                        .<Optional<Secret>>fold(found -> found, gap -> Optional.empty()))
            .filter(secret -> !secret.hasFilled(Secret.REPLICATION_USER))
            .isPresent();
  }

  private record Write(String object, Instant time) {}

  private record Behind(Group group, List<String> sites, List<PodDifference> differences)
      implements Reason {
    @Override
    public Kind kind() {
      return Kind.POD_BEHIND;
    }

    @Override
    public String describe() {
      return (sites.size() == 1 ? "site %s does" : "sites %s do").formatted(Words.few(sites))
          + " not run the stored spec: "
          + Words.few(
              differences.stream()
                  .map(difference -> difference.describe(group))
                  .distinct()
                  .toList());
    }

    @Override
    public List<String> next(Runbook runbook) {
      return List.of(
          "If the edit is under two minutes old, wait for its update to begin",
          step(
              "Otherwise see what holds it: a follower that is not sound, no standby to promote, or"
                  + " a hold",
              runbook.describeGroup()),
          "Expect the restarts, and a promotion if the active site is among them, as soon as that"
              + " clears. To prevent them, put the old value back");
    }
  }
}
