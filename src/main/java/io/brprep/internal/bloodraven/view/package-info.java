/** Internal: the cluster around a group, read on demand. */
@NullMarked
package io.brprep.internal.bloodraven.view;

import org.jspecify.annotations.NullMarked;
