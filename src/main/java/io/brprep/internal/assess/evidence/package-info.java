/** Internal: what people attest for a gate, and the terms that it is held to. */
@NullMarked
package io.brprep.internal.assess.evidence;

import org.jspecify.annotations.NullMarked;
