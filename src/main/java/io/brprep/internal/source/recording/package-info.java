/** Internal: what a run knew of its cluster, kept in a file and played back. */
@NullMarked
package io.brprep.internal.source.recording;

import org.jspecify.annotations.NullMarked;
