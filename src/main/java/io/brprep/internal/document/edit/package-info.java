/** Internal: edits JSON or YAML in its own text, so that comments and layout stay. */
@NullMarked
package io.brprep.internal.document.edit;

import org.jspecify.annotations.NullMarked;
