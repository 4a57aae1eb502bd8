/** Internal: builds the records of Kubernetes' objects from their trees. */
@NullMarked
package io.brprep.internal.kubernetes.objects.decode;

import org.jspecify.annotations.NullMarked;
