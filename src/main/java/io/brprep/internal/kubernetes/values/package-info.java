/**
 * Internal: quantities, durations, names, times, cron schedules and PEM files, as Kubernetes reads
 * them.
 */
@NullMarked
package io.brprep.internal.kubernetes.values;

import org.jspecify.annotations.NullMarked;
