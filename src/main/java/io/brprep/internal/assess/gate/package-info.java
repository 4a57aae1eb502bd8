/** Internal: whether the window for a change may open. */
@NullMarked
package io.brprep.internal.assess.gate;

import org.jspecify.annotations.NullMarked;
