/** Internal: steers the native build. Nothing here runs in the program. */
@NullMarked
package io.brprep.internal.image;

import org.jspecify.annotations.NullMarked;
