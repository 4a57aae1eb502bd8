package io.brprep.internal.bloodraven.change;

import io.brprep.internal.bloodraven.group.MyCnf;
import io.brprep.internal.core.FieldPath;
import java.util.List;
import java.util.function.Predicate;

/** The rows of the {@link CostTable} for mysqlConf: a site restarts if its my.cnf changes. */
final class MyCnfCosts {
  private MyCnfCosts() {}

  static Cost entry(EditInGroup c) {
    HashInputs before = c.hashes().before();
    HashInputs after = c.hashes().after();
    String key =
        c.edit().path() instanceof FieldPath.Field field ? after.myCnf().key(field.name()) : "";
    Predicate<String> keepsItsLine =
        site -> before.rendered(site, key).equals(after.rendered(site, key));

    SiteScope scope;
    boolean changes;
    if (c.isInSite()) {
      scope = c.affected();
      changes = !keepsItsLine.test(c.edit().item());
    } else {
      // Only a site with its own entry can differ from the group's file.
      List<String> overriding = c.hashes().sitesThatSet(key);
      scope = SiteScope.allBut(overriding.stream().filter(keepsItsLine).toList());
      changes =
          scope.named().size() < c.stayingSites().names().size()
              && !before
                  .myCnf()
                  .line(key)
                  .map(MyCnf.Line::value)
                  .equals(after.myCnf().line(key).map(MyCnf.Line::value));
    }
    return changes
        ? c.restart(scope, "my.cnf changes, which is drift even for a dynamic variable")
        : EditInGroup.inPlace(
            "no site's my.cnf changes: the key is the operator's own, or has the same effective"
                + " value");
  }
}
