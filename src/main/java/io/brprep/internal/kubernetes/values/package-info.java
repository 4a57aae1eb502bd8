/** Internal: quantities, durations, names, times and cron schedules, as Kubernetes reads them. */
@NullMarked
package io.brprep.internal.kubernetes.values;

import org.jspecify.annotations.NullMarked;
