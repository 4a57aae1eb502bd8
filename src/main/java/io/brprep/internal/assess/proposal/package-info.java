/** Internal: what a manifest would make of its group, before the cluster around it is read. */
@NullMarked
package io.brprep.internal.assess.proposal;

import org.jspecify.annotations.NullMarked;
