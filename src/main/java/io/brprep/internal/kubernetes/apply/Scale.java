package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.function.Function;

/**
 * How a caller weighs what may be stored, when there is more than one possibility.
 *
 * @param effectOf two results agree if their effects are equal
 * @param gravity orders effects, the mildest first
 */
public record Scale<E>(Function<JsonNode, E> effectOf, Comparator<E> gravity) {}
