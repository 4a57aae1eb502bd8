package io.brprep.internal.bloodraven.change;

import java.util.Set;

/** What shows that the operator has carried out a part of a change. Saved plans hold the names. */
public enum Witness {
  /** There is nothing to carry out, or only the operator reads it: the stored spec is all. */
  STORED_SPEC,
  /** A new pod for each site that restarts, which the steps of a plan wait for. */
  NEW_POD,
  DNS_RECORD,
  /** The DNS record, unless a LoadBalancer Service has the address too. */
  SITE_ADDRESS,
  GROWN_VOLUME,
  CACHE_PODS,
  SEALED_KEYRINGS,
  RESTORE_RUN,
  NEW_SECRET,
  RECLONE_RUN,
  KEYRING_ROTATION,
  OPERATOR_ROLLOUT,
  /** An update or a new pod, where nothing else shows that the operator has seen the spec. */
  OPERATOR_AT_WORK,
  /** It shows only in objects that a watch does not read, such as nodes, Services and CronJobs. */
  NONE;

  /**
   * Those of a changed field under {@code spec}, or of a block that is added or removed whole.
   *
   * @param field as a report names it
   */
  public static Set<Witness> ofField(String field) {
    return CostTable.witnesses(field.replaceAll("\\[\\d+]", "[]"));
  }
}
