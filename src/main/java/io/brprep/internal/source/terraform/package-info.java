/** Internal: the Kubernetes objects in what {@code terraform show -json} prints for a plan. */
@NullMarked
package io.brprep.internal.source.terraform;

import org.jspecify.annotations.NullMarked;
