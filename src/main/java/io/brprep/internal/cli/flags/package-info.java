/** Internal: the flags by topic, and how their values are read. */
@NullMarked
package io.brprep.internal.cli.flags;

import org.jspecify.annotations.NullMarked;
