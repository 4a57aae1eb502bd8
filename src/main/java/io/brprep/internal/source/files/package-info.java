/** Internal: files, folders, kustomizations and standard input. */
@NullMarked
package io.brprep.internal.source.files;

import org.jspecify.annotations.NullMarked;
