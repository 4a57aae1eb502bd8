/** Internal: trust, client certificates and their keys. */
@NullMarked
package io.brprep.internal.source.client.tls;

import org.jspecify.annotations.NullMarked;
