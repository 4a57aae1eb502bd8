/**
 * Internal: the pod that the operator will make for a site, and whether its namespace admits it.
 */
@NullMarked
package io.brprep.internal.bloodraven.pods;

import org.jspecify.annotations.NullMarked;
