/** Internal: what a run has decided, and how it ends. */
@NullMarked
package io.brprep.internal.assess.result;

import org.jspecify.annotations.NullMarked;
