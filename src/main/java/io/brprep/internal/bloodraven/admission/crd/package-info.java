/** Internal: reads a CustomResourceDefinition of groups as a schema. */
@NullMarked
package io.brprep.internal.bloodraven.admission.crd;

import org.jspecify.annotations.NullMarked;
