package io.brprep.internal.assess.proposal;

import io.brprep.internal.bloodraven.admission.GenerationEvidence;
import io.brprep.internal.bloodraven.release.Release;

/** Why a group is taken to be of its generation. */
public sealed interface Grounds {
  /** The user named the operator's release. */
  record Named(Release release) implements Grounds {}

  /** A definition from the cluster or a file has that generation's fields. */
  record Defined(String definition) implements Grounds {}

  /** The cluster stores the group so. */
  record Stored() implements Grounds {}

  /** The cluster serves a version of the API that only this generation has. */
  record Served() implements Grounds {}

  /** Only the manifest tells. */
  record Written(GenerationEvidence evidence) implements Grounds {}
}
