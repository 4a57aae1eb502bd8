/** Internal: the operator as a state machine, and the words for its plan. */
@NullMarked
package io.brprep.internal.bloodraven.rollout;

import org.jspecify.annotations.NullMarked;
