/** Internal: an API server that we are signed in to, and its informers. */
@NullMarked
package io.brprep.internal.source.client;

import org.jspecify.annotations.NullMarked;
