/** Internal: which pods a change displaces, and whether they find a node. */
@NullMarked
package io.brprep.internal.bloodraven.eviction;

import org.jspecify.annotations.NullMarked;
