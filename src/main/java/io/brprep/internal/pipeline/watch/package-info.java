/** Internal: the loop that follows plans until they end. */
@NullMarked
package io.brprep.internal.pipeline.watch;

import org.jspecify.annotations.NullMarked;
