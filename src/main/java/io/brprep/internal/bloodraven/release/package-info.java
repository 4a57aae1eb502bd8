/** Internal: what differs between the operator's releases. */
@NullMarked
package io.brprep.internal.bloodraven.release;

import org.jspecify.annotations.NullMarked;
