/** Internal: every WARN and all advice, by topic. */
@NullMarked
package io.brprep.internal.assess.check;

import org.jspecify.annotations.NullMarked;
