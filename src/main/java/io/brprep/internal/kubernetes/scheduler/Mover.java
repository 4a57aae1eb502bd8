package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Pod;

/**
 * An arrival, and where it could end up.
 *
 * @param reach every node that does not surely refuse it
 */
record Mover(Pod pod, Arrival.Need need, NodeSet reach) {}
