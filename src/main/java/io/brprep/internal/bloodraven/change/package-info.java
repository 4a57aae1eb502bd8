/** Internal: compares two specs, and says what each edit costs. */
@NullMarked
package io.brprep.internal.bloodraven.change;

import org.jspecify.annotations.NullMarked;
