/** Internal: the formats, which decide nothing. */
@NullMarked
package io.brprep.internal.output;

import org.jspecify.annotations.NullMarked;
