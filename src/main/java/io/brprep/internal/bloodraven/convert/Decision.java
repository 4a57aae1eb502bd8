package io.brprep.internal.bloodraven.convert;

import io.brprep.internal.core.FieldPath;

/**
 * Something that a conversion cannot settle, and a person must.
 *
 * @param field its place in the result or, if it was dropped, in the input
 */
public record Decision(FieldPath field, String question) {}
