/** Internal: whether a namespace admits a new pod. It knows no group. */
@NullMarked
package io.brprep.internal.kubernetes.podadmission;

import org.jspecify.annotations.NullMarked;
