package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Load;
import java.util.List;

/**
 * Whether the pods that must be placed will be.
 *
 * @param troubles none if kube-scheduler places them all, in whatever order it takes them
 * @param usableNodes how many nodes take one of the measured pods
 * @param left what those nodes have free afterwards, at the least
 */
public record Placement(List<Trouble> troubles, int usableNodes, Load left) {}
