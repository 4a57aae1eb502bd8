/** Internal: gets, lists and watches, of a live cluster or of given objects. */
@NullMarked
package io.brprep.internal.source.cluster;

import org.jspecify.annotations.NullMarked;
