/** Internal: what an apply would store, and what it would refuse. */
@NullMarked
package io.brprep.internal.kubernetes.apply;

import org.jspecify.annotations.NullMarked;
