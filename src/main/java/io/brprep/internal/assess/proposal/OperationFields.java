package io.brprep.internal.assess.proposal;

import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.OperationCosts;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.rollout.Operation;
import io.brprep.internal.bloodraven.rollout.Request;
import java.util.ArrayList;
import java.util.List;

/** Puts an operation, and the requests that a file adds, among the fields of a change. */
final class OperationFields {
  private OperationFields() {}

  static List<Change.Field> of(Operation operation, Group stored, Group proposal) {
    List<Change.Field> fields = new ArrayList<>();
    for (Request request : Request.addedBy(proposal, stored)) {
      fields.add(OperationCosts.request(request.annotation(), request.site()));
    }
    fields.addAll(operation.fields(stored, proposal));
    return fields;
  }
}
