package io.brprep.internal.bloodraven.eviction;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.brprep.internal.kubernetes.scheduler.Trouble;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RelocationTest {
  private static final int SEEDS = Integer.getInteger("fleet.seeds", 100);

  private final SampleFleet fleet = new SampleFleet("shop");

  @Test
  void groupsThatShareTheirNodesStrandAPodUnlessTheyMoveTogether() {
    SampleFleet.Unit unit = fleet.addUnit(3);
    fleet.addNode(unit, "pdx", 8);
    fleet.addPod("web", fleet.addNode(unit, "iad", 8), 4, "");
    var allButOne = new SampleFleet.Unit(unit.name(), unit.groups().subList(0, 2));

    assertThat(fleet.evictedInTrouble(List.of(allButOne)))
        .singleElement()
        .matches(Trouble::isCertain);
    assertThat(fleet.evictedInTrouble(List.of(unit))).isEmpty();
    assertThat(fleet.troubles(List.of(unit))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"7, false", "8, true"})
  void twoUnitsCannotBothCountOnOneSpareNode(int spare, boolean enough) {
    List<SampleFleet.Unit> both = List.of(withoutRoomOfItsOwn(), withoutRoomOfItsOwn());
    List<List<SampleFleet.Unit>> inTurn = Lists.partition(both, 1);
    fleet.addSpareNode(spare);

    assertThat(inTurn).allMatch(alone -> fleet.troubles(alone).isEmpty());
    assertThat(fleet.troubles(both).isEmpty()).isEqualTo(enough);
    assertThat(fleet.forecast(List.of(both))).containsExactly(enough);
    assertThat(fleet.forecast(inTurn)).containsExactly(true, enough);
  }

  @Test
  void aLaterWaveEvictsAgainWhatAnEarlierOnePutOnItsNodes() {
    SampleFleet.Unit first = withoutRoomOfItsOwn();
    SampleFleet.Unit second = fleet.addUnit(1);
    fleet.addNode(second, "iad", 4);
    fleet.addNode(second, "pdx", 3);

    assertThat(fleet.forecast(List.of(List.of(second)))).containsExactly(true);
    assertThat(fleet.forecast(List.of(List.of(first), List.of(second))))
        .containsExactly(true, false);
  }

  @Test
  void aLaterWaveCanUseTheNodesThatAnEarlierOneOpens() {
    SampleFleet.Unit roomy = fleet.addUnit(1);
    fleet.addNode(roomy, "pdx", 4);
    SampleFleet.Unit tight = withoutRoomOfItsOwn();

    assertThat(fleet.forecast(List.of(List.of(tight)))).containsExactly(false);
    assertThat(fleet.forecast(List.of(List.of(roomy), List.of(tight)))).containsExactly(true, true);
  }

  /**
   * The forecast of a later wave and the finding try a few nodes first, and the gate never does.
   */
  @Test
  void aPartOfTheClusterGivesTheAnswerOfTheWhole() {
    Multiset<Boolean> answers = HashMultiset.create();
    for (int seed = 0; seed < SEEDS; seed++) {
      var random = new RandomFleet(seed);
      List<SampleFleet.Unit> wave = random.waves.get(0);
      // The empty wave that makes this one a later wave would let such a pod in.
      random.fleet.pods.removeIf(pod -> pod.at("/spec/nodeName").asText().isEmpty());
      List<Trouble> whole = random.fleet.troubles(wave);

      assertThat(random.fleet.forecast(List.of(List.of(), wave)))
          .as("seed %d", seed)
          .containsExactly(true, whole.isEmpty());
      assertThat(random.fleet.evictedInTrouble(wave).stream().anyMatch(Trouble::isCertain))
          .as("seed %d", seed)
          .isEqualTo(whole.stream().anyMatch(Trouble::isCertain));
      answers.add(whole.isEmpty());
    }
    assertThat(answers.count(true)).isBetween(SEEDS / 4, SEEDS * 3 / 4);
  }

  @ParameterizedTest
  @CsvSource({"7, false", "8, true"})
  void aPodThatStillWaitsCompetesWithALaterWave(int room, boolean enough) {
    SampleFleet.Unit unit = fleet.addUnit(1);
    fleet.addNode(unit, "pdx", room);
    fleet.addPod("web", fleet.addNode(unit, "iad", 4), 4, "");
    fleet.addPod("batch", "", 4, "");

    assertThat(fleet.forecast(List.of(List.of(), List.of(unit)))).containsExactly(true, enough);
  }

  /** Its one pod asks for 4 CPU, and fills the node that it is on. */
  private SampleFleet.Unit withoutRoomOfItsOwn() {
    SampleFleet.Unit unit = fleet.addUnit(1);
    fleet.addNode(unit, "pdx", 1);
    fleet.addPod("web", fleet.addNode(unit, "iad", 4), 4, "");
    return unit;
  }
}
