package io.brprep.internal.bloodraven.change;

import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Words;
import java.util.List;
import java.util.Optional;

/** What a change costs beyond its own edits, because of the state that the pods are in. */
public final class PendingCosts {
  private PendingCosts() {}

  /**
   * An earlier edit that these sites have not taken yet, and now restart for.
   *
   * @param keepsHash whether they restart although their hash stays as it is
   */
  public static Change.Field behind(
      FieldPath path, List<String> sites, Optional<String> values, boolean keepsHash) {
    String reason = "stored earlier and not rolled out yet; " + restart(sites);
    return new Change.Field(
        path,
        "",
        values,
        Cost.of(ChangeClass.DRAINING, reason)
            .with(Cost.Effect.RESTARTS, SiteScope.only(sites))
            .done(keepsHash ? Cost.Manner.WITHOUT_NEW_HASH : Cost.Manner.USUAL)
            .remedy("Let it roll out first, or put the old value back."));
  }

  /** An edit that takes back one which only these of its sites ever got. */
  public static Change.Field takenBack(Change.Field edit, List<String> restarting) {
    Cost cost =
        restarting.isEmpty()
            ? Cost.of(
                ChangeClass.IN_PLACE, "the pods still run this value, so no site restarts for it")
            : Cost.of(
                    ChangeClass.DRAINING,
                    "the other pods still run this value; " + restart(restarting))
                .with(Cost.Effect.RESTARTS, SiteScope.only(restarting));
    return new Change.Field(edit.path(), edit.item(), edit.values(), cost);
  }

  /**
   * The restart of a site whose keyring is not safe in escrow.
   *
   * @param certain whether the escrow is known to be lost, rather than perhaps behind
   */
  public static Change.Field keyring(String site, boolean certain) {
    String reason =
        certain
            ? "its keyring is not safe in escrow, so the restart of "
                + site
                + " loses that site's data"
            : "its keyring may have keys that are not in escrow yet, which the restart of "
                + site
                + " would lose";
    return new Change.Field(
        FieldPath.of("keyring/" + site),
        "",
        Optional.empty(),
        Cost.of(ChangeClass.DESTRUCTIVE, reason)
            .remedy("Change nothing until the site is Sealed."));
  }

  private static String restart(List<String> sites) {
    return Words.few(sites) + (sites.size() == 1 ? " restarts" : " restart");
  }
}
