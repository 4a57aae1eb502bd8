/** Internal: a model of kube-scheduler, which says whether pods find a node in every order. */
@NullMarked
package io.brprep.internal.kubernetes.scheduler;

import org.jspecify.annotations.NullMarked;
