/** Internal: how far a plan has come, as a pure function of what is observed. */
@NullMarked
package io.brprep.internal.bloodraven.progress;

import org.jspecify.annotations.NullMarked;
