/** Internal: a definition's CEL rules, evaluated as the API server does. */
@NullMarked
package io.brprep.internal.kubernetes.schema.cel;

import org.jspecify.annotations.NullMarked;
