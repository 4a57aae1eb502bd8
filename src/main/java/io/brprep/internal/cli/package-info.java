/** Internal: the process, the table of modes, the policy file, the help and completion. */
@NullMarked
package io.brprep.internal.cli;

import org.jspecify.annotations.NullMarked;
