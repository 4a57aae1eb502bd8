/** Internal: reads a run's groups, and pairs each with what is stored. */
@NullMarked
package io.brprep.internal.pipeline.load;

import org.jspecify.annotations.NullMarked;
