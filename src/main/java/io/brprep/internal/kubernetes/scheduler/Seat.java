package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.Pod;

/** A pod that has arrived, and the node that it was given. */
public record Seat(Pod pod, Node node) {}
