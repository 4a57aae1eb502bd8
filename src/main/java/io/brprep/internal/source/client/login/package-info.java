/** Internal: kubeconfigs and credentials, in kubectl's order. */
@NullMarked
package io.brprep.internal.source.client.login;

import org.jspecify.annotations.NullMarked;
