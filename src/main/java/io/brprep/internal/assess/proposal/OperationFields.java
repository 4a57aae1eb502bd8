package io.brprep.internal.assess.proposal;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.OperationCosts;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.HashedSecrets;
import io.brprep.internal.bloodraven.rollout.Operation;
import io.brprep.internal.bloodraven.rollout.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Puts an operation, and the requests that a file adds, among the fields of a change. */
final class OperationFields {
  private OperationFields() {}

  static List<Change.Field> of(Operation operation, Group stored, Group proposal) {
    List<Change.Field> fields = new ArrayList<>();
    for (Request request : Request.addedBy(proposal, stored)) {
      fields.add(OperationCosts.request(request.annotation(), request.site()));
    }
    if (operation instanceof Operation.Failover failover
        && !stored.activeSite().equals(Optional.of(failover.site()))) {
      fields.add(OperationCosts.failover(failover.site()));
    } else if (operation instanceof Operation.Rotate rotate) {
      boolean hashed = !HashedSecrets.keysOf(rotate.secret(), proposal).isEmpty();
      fields.add(OperationCosts.secret(rotate.secret(), hashed));
    } else if (operation instanceof Operation.Drain drain && drain.touchesGroup()) {
      fields.add(OperationCosts.drain(drain.node(), drain.sites()));
    } else if (operation instanceof Operation.Delete) {
      fields.addAll(OperationCosts.deletion(stored));
    }
    return fields;
  }
}
