package io.brprep.internal.bloodraven.progress;

import static java.util.stream.Collectors.toSet;

import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A plan and the state that it starts from: all that a watch needs. A JSON report stores it as its
 * baseline, so it holds digests and names, and no value of a spec or a Secret.
 *
 * @param origin empty for a group that is yet to be created
 * @param specDigest that of the spec which is to be stored
 * @param primaryIsOpen whether the plan leaves open which site ends up writable
 * @param sites every site of the spec which is to be stored
 */
public record WatchPlan(
    ObjectId group,
    Kind kind,
    Optional<Origin> origin,
    String specDigest,
    List<WatchStep> steps,
    boolean primaryIsOpen,
    List<SiteStart> sites) {

  /** What is followed. */
  public enum Kind {
    /** An edit, or new contents of a Secret. */
    UPDATE,
    FAILOVER,
    /** Whatever the pods still lack of the stored spec. The first observation gives the steps. */
    STORED_SPEC
  }

  /**
   * The stored group when the plan was made.
   *
   * @param lastFailoverRun the planned failover that its status still shows, or empty
   * @param updating whether an earlier update was changing the hashes
   */
  public record Origin(
      String uid,
      long generation,
      Optional<String> activeSite,
      String lastFailoverRun,
      boolean updating) {}

  /**
   * A site when the plan was made.
   *
   * @param hash that of its pod, which a client cannot compute and so must have recorded
   * @param visible whether its Deployment shows the change even without a hash
   * @param mustRecover whether it has to be sound at the end, as it was or is new
   * @param skipped whether it drifts, and the operator passes it over for now
   */
  public record SiteStart(
      String name, Optional<String> hash, boolean visible, boolean mustRecover, boolean skipped) {}

  /** With the hashes that the sites have now, where they are known. */
  public WatchPlan withHashes(Function<String, Optional<String>> hashOfSite) {
    return new WatchPlan(
        group,
        kind,
        origin,
        specDigest,
        steps,
        primaryIsOpen,
        sites.stream()
            .map(
                site ->
                    new SiteStart(
                        site.name(),
                        hashOfSite.apply(site.name()).or(site::hash),
                        site.visible(),
                        site.mustRecover(),
                        site.skipped()))
            .toList());
  }

  /** With the hashes of the pods, unless an earlier update is about to replace those too. */
  public WatchPlan withHashesOf(List<SitePod> pods) {
    if (origin.filter(Origin::updating).isPresent()) {
      return this;
    }
    return withHashes(
        site -> {
          Set<Optional<String>> hashes =
              pods.stream()
                  .filter(pod -> pod.site().equals(site))
                  .map(SitePod::hash)
                  .collect(toSet());
          return hashes.size() == 1 ? hashes.iterator().next() : Optional.empty();
        });
  }

  /** The sites whose restart nothing would show: there is no hash, and nothing visible changes. */
  public List<String> unverifiable() {
    return sites.stream()
        .filter(site -> steps.contains(WatchStep.restart(site.name())))
        .filter(site -> site.hash().isEmpty() && !site.visible())
        .map(SiteStart::name)
        .toList();
  }

  public boolean isCreate() {
    return origin.isEmpty();
  }

  public boolean restartsASite() {
    return !steps.stream().allMatch(WatchStep::isPromotion);
  }

  Optional<SiteStart> site(String name) {
    return sites.stream().filter(site -> site.name().equals(name)).findFirst();
  }

  Optional<String> firstPrimary() {
    return origin.flatMap(Origin::activeSite);
  }

  Optional<String> successor() {
    return steps.stream().filter(WatchStep::isPromotion).map(WatchStep::site).findFirst();
  }

  /** Empty if any site may end up writable. */
  Optional<String> lastPrimary() {
    return primaryIsOpen ? Optional.empty() : successor().or(this::firstPrimary);
  }
}
