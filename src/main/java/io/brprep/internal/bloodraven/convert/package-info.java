/** Internal: a group of operator 1.6 as one of 1.8. */
@NullMarked
package io.brprep.internal.bloodraven.convert;

import org.jspecify.annotations.NullMarked;
