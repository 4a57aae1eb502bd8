package io.brprep.internal.output;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;

/** Tells the groups of a record apart. The overlays of a repository may each hold one of a name. */
final class GroupNames {
  private final Multiset<ObjectId> ids = HashMultiset.create();

  GroupNames(List<GroupResult> groups) {
    groups.forEach(group -> ids.add(group.id()));
  }

  String of(GroupResult group) {
    return Words.abridge(group.id().toString())
        + (ids.count(group.id()) > 1 ? " in " + Words.abridge(group.source().name()) : "");
  }
}
