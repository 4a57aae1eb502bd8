/** Internal: whether a stored group is at rest, the reasons why not, and the next safe steps. */
@NullMarked
package io.brprep.internal.bloodraven.health;

import org.jspecify.annotations.NullMarked;
