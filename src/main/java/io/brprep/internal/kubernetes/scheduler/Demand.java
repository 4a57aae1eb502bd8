package io.brprep.internal.kubernetes.scheduler;

import com.google.common.math.LongMath;
import io.brprep.internal.kubernetes.objects.Node;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a pod's rivals request of one supply. */
final class Demand {
  private final Supply supply;

  /** At each index, the sum of the largest requests up to it. */
  private final long[] largestFirst;

  private final Map<NodeSet, Long> byReach = new HashMap<>();
  private final long commonDivisor;
  private final double total;

  /** Shares are of the total on offer, which makes those of different supplies comparable. */
  Demand(Supply supply, List<Mover> rivals, double total) {
    this.supply = supply;
    this.total = total;
    largestFirst =
        rivals.stream()
            .map(this::of)
            .filter(amount -> amount > 0)
            .sorted(Comparator.reverseOrder())
            .mapToLong(Long::longValue)
            .toArray();
    commonDivisor = Arrays.stream(largestFirst).reduce(0, LongMath::gcd);
    for (int i = 1; i < largestFirst.length; i++) {
      largestFirst[i] = LongMath.saturatedAdd(largestFirst[i], largestFirst[i - 1]);
    }
    rivals.forEach(rival -> byReach.merge(rival.reach(), of(rival), LongMath::saturatedAdd));
  }

  Supply supply() {
    return supply;
  }

  /** Whether the rivals that can reach a node request more than this together. */
  boolean exceeds(long spare, Node node) {
    long reaching = 0;
    for (Map.Entry<NodeSet, Long> group : byReach.entrySet()) {
      if (group.getKey().contains(node)) {
        reaching = LongMath.saturatedAdd(reaching, group.getValue());
      }
    }
    return reaching > spare;
  }

  /** The fewest rivals that request more than this. */
  int rivalsToExceed(long spare) {
    int found = Arrays.binarySearch(largestFirst, spare + 1);
    return 1 + (found >= 0 ? found : -found - 1);
  }

  /** The least share that is more than this and that whole requests add up to. */
  double shareToExceed(long spare) {
    long wholeUnits = spare / commonDivisor;
    return (wholeUnits + 1.0) * commonDivisor / total;
  }

  double shareOf(Mover rival) {
    return (double) of(rival) / total;
  }

  private long of(Mover rival) {
    return supply.requestOf(rival.pod());
  }
}
