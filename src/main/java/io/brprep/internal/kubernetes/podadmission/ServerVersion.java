package io.brprep.internal.kubernetes.podadmission;

import io.brprep.internal.core.Fact;

/** The version of Kubernetes. A rule asks for it only where its answer depends on it. */
public interface ServerVersion {
  /** Such as 34, for Kubernetes 1.34. */
  Fact<Integer> minor();
}
