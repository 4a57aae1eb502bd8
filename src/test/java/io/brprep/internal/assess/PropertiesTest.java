package io.brprep.internal.assess;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.bloodraven.change.ChangeClass;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.rollout.Blocker;
import io.brprep.internal.bloodraven.rollout.Move;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.testing.Sample;
import io.brprep.testing.Scenario;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds of any change to any group. Each test's name shows its seed. */
class PropertiesTest {
  /** Each is to another field. */
  private static final List<String> EDITS =
      List.of(
          "spec.image=mysql:9.7.2",
          "spec.failoverCooldown=10m",
          "spec.dns.hostname=db.example.com",
          "spec.podLabels.team=shop",
          "spec.mysqlConf.max_connections='900'",
          "spec.sites.0.mysqlConf.wait_timeout='60'",
          "spec.sites.1.resources.limits.cpu=9",
          "spec.sites.1.<lbIP,loadBalancerIP>=203.0.113.9",
          "spec.<updateStrategy,updateStrategy.type>=Recreate",
          "spec.backup.pitr.maxBinlogSize=200M",
          "spec.dragonfly={enabled: true, image: 'dragonfly:v1'}",
          "spec.restoreInPlace={confirm: '2027-01-02T00:00:00Z', source: {pvc: {claimName:"
              + " seed}}}");

  private static final List<String> UNSOUND =
      List.of(
          "state=<unreachable,Unreachable>",
          "<replicating=false,replication=Broken>",
          "sourceConvergenceState=Pending");

  /** A running group, and some edits to it. */
  private record Draw(
      String stored,
      String active,
      List<String> promotable,
      List<String> unsound,
      List<String> edits) {
    static Draw of(int seed) {
      var random = new Random(seed * 7919L);
      List<String> sites = new ArrayList<>(List.of("a", "b"));
      List.of("c", "d", "r").stream().filter(site -> random.nextBoolean()).forEach(sites::add);
      String active = sites.get(random.nextInt(2));
      Collections.shuffle(sites, random);
      var stored = new StringBuilder("sites " + String.join(" ", sites) + "; on " + active);
      List<String> promotable = new ArrayList<>();
      List<String> unsound = new ArrayList<>();
      for (int i = 0; i < sites.size(); i++) {
        String site = sites.get(i);
        int fate = site.equals(active) ? -1 : random.nextInt(10);
        if (fate >= 0 && fate < UNSOUND.size()) {
          stored.append("; status.sites.%d.%s".formatted(i, UNSOUND.get(fate)));
          unsound.add(site);
        } else if (fate == UNSOUND.size()) {
          stored.append("; status.sites.%d.recoveryState=RecoveryBlocked".formatted(i));
        } else if (fate >= 0 && "abc".contains(site)) {
          promotable.add(site);
        }
      }
      List<String> edits = new ArrayList<>(EDITS);
      Collections.shuffle(edits, random);
      return new Draw(
          stored.toString(), active, promotable, unsound, edits.subList(0, 2 + random.nextInt(4)));
    }

    GroupResult after(Generation generation, List<String> made) {
      return new Scenario(generation)
          .then(stored)
          .then("=>")
          .then(String.join(";", made))
          .offline();
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void aGroupAgainstItselfIsNoChange(int seed) {
    Draw draw = Draw.of(seed);
    GroupResult report =
        new Scenario(generation(seed))
            .then(draw.stored())
            .then(String.join(";", draw.edits()))
            .then("=>")
            .then(PropertiesTest::withKeysReversed)
            .offline();

    assertThat(report.isUnchanged()).isTrue();
    assertThat(report.plan()).isEmpty();
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void aFurtherEditNeverLowersTheClass(int seed) {
    Draw draw = Draw.of(seed);
    List<ChangeClass> classes =
        IntStream.rangeClosed(1, draw.edits().size())
            .mapToObj(
                count ->
                    draw.after(generation(seed), draw.edits().subList(0, count))
                        .changeClass()
                        .orElseThrow())
            .toList();

    assertThat(classes).isSorted();
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void twinsInTheTwoGenerationsGetTheSamePlan(int seed) {
    Draw draw = Draw.of(seed);
    GroupResult old = draw.after(Generation.V1_6, draw.edits());
    GroupResult twin = draw.after(Generation.V1_8, draw.edits());

    assertThat(twin.changeClass()).isEqualTo(old.changeClass());
    assertThat(essence(twin)).isEqualTo(essence(old));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void anOrderedUpdatePromotesASoundCandidateBeforeItRestartsTheActiveSite(int seed) {
    Draw draw = Draw.of(seed);
    List<String> edits = new ArrayList<>(draw.edits());
    edits.removeIf(edit -> edit.endsWith("Recreate"));
    edits.add("spec.sites.%d.resources.limits.memory=64Gi".formatted(seed / 2 % 2));
    Plan plan = draw.after(generation(seed), edits).plan().orElseThrow();
    List<String> sites = plan.steps().stream().map(Move.Step::site).toList();

    assertThat(sites).noneMatch(draw.unsound()::contains);
    assertThat(plan.activeSiteAfter()).contains(plan.successor().orElse(draw.active()));
    if (plan.successor().isPresent()) {
      assertThat(plan.successor()).contains(draw.promotable().get(0));
      assertThat(sites)
          .containsOnlyOnce(draw.active())
          .endsWith(draw.promotable().get(0), draw.active());
    } else {
      assertThat(sites).doesNotContain(draw.active());
    }
  }

  private static Generation generation(int seed) {
    return seed % 2 == 0 ? Generation.V1_6 : Generation.V1_8;
  }

  private static Optional<List<Object>> essence(GroupResult report) {
    return report
        .plan()
        .map(
            plan ->
                List.of(
                    plan.steps(),
                    plan.skipped(),
                    plan.activeSiteAfter(),
                    plan.blockers().stream().map(Blocker::id).toList()));
  }

  private static Sample withKeysReversed(Sample group) {
    List<String> keys = new ArrayList<>();
    group.tree().get("spec").fieldNames().forEachRemaining(key -> keys.add(0, key));
    ObjectNode spec = group.tree().objectNode();
    keys.forEach(key -> spec.set(key, group.tree().get("spec").get(key)));
    return group.with("spec", spec);
  }
}
