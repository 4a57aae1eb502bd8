package io.brprep.internal.bloodraven.change;

import static io.brprep.internal.bloodraven.change.ChangeClass.DRAINING;
import static io.brprep.internal.bloodraven.change.ChangeClass.IN_PLACE;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** An edit among its surroundings, and the costs that many rows of the table share. */
record EditInGroup(
    Edit edit, Group stored, Group proposal, StayingSites stayingSites, HashChange hashes) {
  private static final int MOST_NAMED = 5;
  private static final String IN_A_WINDOW =
      "Make the edit in a change window, with the standby caught up.";

  /** Whether a site runs now, will go on running, and passes the test. */
  boolean stays(String name, BiPredicate<Site, Site> storedAndProposed) {
    return stored
        .site(name)
        .flatMap(old -> proposal.site(name).filter(site -> storedAndProposed.test(old, site)))
        .isPresent();
  }

  boolean isInSite() {
    return edit.path().shape().startsWith("spec.sites[].");
  }

  /** The edited site if the edit is inside one, else all. */
  SiteScope affected() {
    return isInSite() ? SiteScope.only(List.of(edit.item())) : SiteScope.ALL;
  }

  boolean editsActiveSite() {
    return stayingSites.active().equals(Optional.of(edit.item()));
  }

  boolean inEither(Predicate<Group> test) {
    return test.test(stored) || test.test(proposal);
  }

  Cost roll(String why) {
    return restart(affected(), why);
  }

  Cost restart(SiteScope sites, String why) {
    return restart(DRAINING, sites, why);
  }

  Cost restart(ChangeClass changeClass, SiteScope sites, String why) {
    return who(sites)
        .map(
            who ->
                Cost.of(changeClass, why + "; " + who)
                    .with(Cost.Effect.RESTARTS, sites)
                    .remedy(IN_A_WINDOW))
        .orElseGet(() -> Cost.of(changeClass, why));
  }

  /** Who restarts, unless nobody does. */
  private Optional<String> who(SiteScope sites) {
    if (sites.allBut() && stayingSites.names().size() - sites.named().size() > MOST_NAMED) {
      return Optional.of(
          sites.named().isEmpty()
              ? "every site restarts"
              : "every site but " + Words.few(List.copyOf(sites.named())) + " restarts");
    }
    List<String> names = sites.among(stayingSites.names());
    if (names.size() < 2) {
      return names.stream().findFirst().map(site -> site + " restarts");
    }
    return Optional.of(
        names.size() == stayingSites.names().size()
            ? "every site restarts"
            : Words.few(names) + " restart");
  }

  /** A field of the pod that is not in the hash by which the operator sees drift. */
  Cost dormant(ChangeClass changeClass, String consequence) {
    return proposal.strategy().isRecreate()
        ? roll("under Recreate any edit to the pod applies at once" + consequence)
            .done(Cost.Manner.WITHOUT_NEW_HASH)
        : Cost.of(
                changeClass,
                "in the pod but not in its hash, so nothing happens until a site next restarts"
                    + consequence)
            .with(Cost.Effect.DORMANT, affected())
            .remedy(Rule.CHANGE_DORMANT.remedy());
  }

  static Cost inPlace(String why) {
    return Cost.of(IN_PLACE, why);
  }

  static Cost ignored(String why, String remedy) {
    return inPlace(why).with(Cost.Effect.IGNORED).remedy(remedy);
  }

  /** Unknown ranks worst. */
  static Cost unknown(String why) {
    return Cost.of(ChangeClass.DESTRUCTIVE, why + ", so it ranks worst")
        .with(Cost.Effect.UNKNOWN)
        .remedy("Try the edit on a group that you can afford to lose.");
  }
}
