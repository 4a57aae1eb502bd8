package io.brprep.internal.kubernetes.scheduler;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import io.brprep.internal.kubernetes.objects.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tries every order of a few kinds of pod, and every choice of node. That settles what counting
 * cannot, such as replicas that two spread constraints keep level with each other. Replicas are
 * alike and so are most nodes, which leaves few states that really differ.
 */
final class PlayOut {
  /** Counted in pods and nodes looked at, so that the answer does not depend on the machine. */
  private static final int MOST_WORK = 200_000;

  /** How the orders end. */
  enum Verdict {
    ALWAYS_FITS,
    NEVER_FITS,
    /** Some orders may fit and some may not, or there are too many to try. */
    UNDECIDED
  }

  /** A node in use: the index of its set, and how many of each member it holds. */
  private record Filling(int set, Multiset<Integer> members) {}

  private final List<Replicas> members;
  private final List<List<Node>> nodeSets;
  private final int[] placed;
  private final List<Seat> seats = new ArrayList<>();
  private final Map<String, Filling> fillings = new HashMap<>();
  private final Set<Multiset<Filling>> seen = new HashSet<>();
  private final Set<Replicas> mayBeLeft = new HashSet<>();
  private boolean mayAllFit;
  private boolean mayStrand;
  private long work;

  PlayOut(Rivalry rivalry) {
    members = rivalry.members();
    nodeSets = rivalry.interchangeableNodes();
    placed = new int[members.size()];
    playOn();
  }

  Verdict verdictOn(Replicas member) {
    if (isUndecided()) {
      return Verdict.UNDECIDED;
    }
    if (!mayBeLeft.contains(member)) {
      return Verdict.ALWAYS_FITS;
    }
    return mayAllFit ? Verdict.UNDECIDED : Verdict.NEVER_FITS;
  }

  private boolean isUndecided() {
    return (mayAllFit && mayStrand) || work > MOST_WORK;
  }

  /** Goes on from the present state, which may be the last unless a pod surely fits somewhere. */
  private void playOn() {
    work += seats.size();
    if (isUndecided() || !seen.add(ImmutableMultiset.copyOf(fillings.values()))) {
      return;
    }
    Map<Filling, Node> choices = choices();
    boolean mayBeLast = true;
    for (int member = 0; member < members.size(); member++) {
      if (placed[member] == members.get(member).movers().size()) {
        continue;
      }
      work += seats.size() + choices.size();
      Constraint now = members.get(member).prospects().after(List.copyOf(seats));
      for (Map.Entry<Filling, Node> choice : choices.entrySet()) {
        Fit fit = now.on(choice.getValue());
        mayBeLast &= !(fit instanceof Fit.Fits);
        if (!(fit instanceof Fit.DoesNotFit)) {
          playWith(member, choice.getValue(), choice.getKey());
        }
      }
    }
    if (mayBeLast) {
      noteEnding();
    }
  }

  private void playWith(int member, Node node, Filling before) {
    Multiset<Integer> held =
        ImmutableMultiset.<Integer>builder().addAll(before.members()).add(member).build();
    fillings.put(node.name(), new Filling(before.set(), held));
    seats.add(new Seat(members.get(member).example(), node));
    placed[member]++;
    playOn();
    placed[member]--;
    seats.remove(seats.size() - 1);
    if (before.members().isEmpty()) {
      fillings.remove(node.name());
    } else {
      fillings.put(node.name(), before);
    }
  }

  /** One node for each way in which the nodes now differ. A set's nodes are used in their order. */
  private Map<Filling, Node> choices() {
    Map<Filling, Node> choices = new LinkedHashMap<>();
    for (int set = 0; set < nodeSets.size(); set++) {
      for (Node node : nodeSets.get(set)) {
        Filling filling = fillings.get(node.name());
        if (filling == null) {
          choices.put(new Filling(set, ImmutableMultiset.of()), node);
          break;
        }
        choices.putIfAbsent(filling, node);
      }
    }
    return choices;
  }

  /** Of replicas that are alike, the one that is left over may be any. */
  private void noteEnding() {
    boolean allFit = true;
    for (int index = 0; index < members.size(); index++) {
      Replicas member = members.get(index);
      allFit &= placed[index] >= member.needed();
      if (placed[index] < member.movers().size() && member.needed() > 0) {
        mayBeLeft.add(member);
        mayStrand = true;
      }
    }
    mayAllFit |= allFit;
  }
}
