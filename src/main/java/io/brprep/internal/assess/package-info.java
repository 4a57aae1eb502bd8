/** Internal: one proposal's rollout and findings, and what waives them. */
@NullMarked
package io.brprep.internal.assess;

import org.jspecify.annotations.NullMarked;
