/** Internal: Kubernetes' own objects, reduced to what brprep needs. */
@NullMarked
package io.brprep.internal.kubernetes.objects;

import org.jspecify.annotations.NullMarked;
