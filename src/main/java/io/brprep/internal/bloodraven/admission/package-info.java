/** Internal: what the API server admits as a group, by a bundled definition or any other. */
@NullMarked
package io.brprep.internal.bloodraven.admission;

import org.jspecify.annotations.NullMarked;
