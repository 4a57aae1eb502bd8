/** Internal: one command for each mode, and what they share. */
@NullMarked
package io.brprep.internal.cli.command;

import org.jspecify.annotations.NullMarked;
