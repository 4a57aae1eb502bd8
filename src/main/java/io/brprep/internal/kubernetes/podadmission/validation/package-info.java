/** Internal: the rules by which the API server refuses a container in any namespace. */
@NullMarked
package io.brprep.internal.kubernetes.podadmission.validation;

import org.jspecify.annotations.NullMarked;
