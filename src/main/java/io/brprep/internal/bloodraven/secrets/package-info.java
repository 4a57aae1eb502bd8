/** Internal: what the Secrets in an input would change. No value leaves this package. */
@NullMarked
package io.brprep.internal.bloodraven.secrets;

import org.jspecify.annotations.NullMarked;
