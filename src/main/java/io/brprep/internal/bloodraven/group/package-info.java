/** Internal: a group, its status and its sites as records, the same for both generations. */
@NullMarked
package io.brprep.internal.bloodraven.group;

import org.jspecify.annotations.NullMarked;
