/** Internal: one run, from its inputs to its report. */
@NullMarked
package io.brprep.internal.pipeline;

import org.jspecify.annotations.NullMarked;
