/** Internal: builds the records of a group and of the operator's objects from their trees. */
@NullMarked
package io.brprep.internal.bloodraven.group.decode;

import org.jspecify.annotations.NullMarked;
