/** Internal: addresses, proxies and requests. */
@NullMarked
package io.brprep.internal.source.client.http;

import org.jspecify.annotations.NullMarked;
