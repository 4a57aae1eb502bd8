/** Internal: the order in which one change reaches many groups, and its one gate. */
@NullMarked
package io.brprep.internal.assess.waves;

import org.jspecify.annotations.NullMarked;
