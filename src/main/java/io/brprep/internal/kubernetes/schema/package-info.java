/**
 * Internal: a structural schema as data, its defaults, and the walker that judges a value by it.
 */
@NullMarked
package io.brprep.internal.kubernetes.schema;

import org.jspecify.annotations.NullMarked;
