package io.brprep.internal.bloodraven.view;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The groups of a cluster, indexed by what no two of them may share. */
public final class Peers {
  private final Map<Claim, List<ObjectId>> holders = new HashMap<>();
  private final List<Gap> gaps;

  /** Something that a group takes for itself. */
  public record Claim(Kind kind, String value, FieldPath path) {
    /** The claim without its place, so that those of two groups can be equal. */
    public Claim anywhere() {
      return new Claim(kind, value, FieldPath.of());
    }
  }

  /** The kinds of claim. */
  public enum Kind {
    HOSTNAME,
    ADDRESS,
    ARCHIVE
  }

  /**
   * Indexes the claims of the groups that were read.
   *
   * @param gaps why there may be more groups than these
   */
  public Peers(Map<ObjectId, List<Claim>> claims, List<Gap> gaps) {
    new TreeMap<>(claims)
        .forEach(
            (group, own) ->
                own.stream()
                    .map(Claim::anywhere)
                    .distinct()
                    .forEach(
                        claim ->
                            holders
                                .computeIfAbsent(claim, unused -> new ArrayList<>(1))
                                .add(group)));
    this.gaps = gaps;
  }

  public static List<Claim> claimsOf(Group group) {
    List<Claim> claims = new ArrayList<>();
    group
        .dns()
        .hostname()
        .ifPresent(
            name ->
                claims.add(
                    new Claim(
                        Kind.HOSTNAME,
                        group.dns().canonicalHostname().orElseThrow(),
                        name.path())));
    group.sites().stream()
        .flatMap(site -> site.address().stream())
        .forEach(address -> claims.add(new Claim(Kind.ADDRESS, address.value(), address.path())));
    group
        .backup()
        .archive()
        .ifPresent(
            profile ->
                profile
                    .storage()
                    .flatMap(storage -> storage.place(group.id().namespace()))
                    .ifPresent(
                        place ->
                            claims.add(
                                new Claim(Kind.ARCHIVE, place, profile.path().field("storage")))));
    return claims;
  }

  /** The other groups with the same claim. It is a view, since a whole fleet may share one. */
  public List<ObjectId> sharing(Claim claim, ObjectId self) {
    List<ObjectId> all = holders.getOrDefault(claim.anywhere(), List.of());
    int own = Collections.binarySearch(all, self);
    return new AbstractList<>() {
      @Override
      public ObjectId get(int index) {
        return all.get(own >= 0 && index >= own ? index + 1 : index);
      }

      @Override
      public int size() {
        return own >= 0 ? all.size() - 1 : all.size();
      }
    };
  }

  public List<Gap> gaps() {
    return gaps;
  }
}
