/**
 * Internal: a definition's CEL rules, evaluated as the API server does. A rule is compiled when it
 * first applies, and may take a million steps. Values have the types and escaped names that
 * Kubernetes gives them. The formats byte, date, date-time, ipv4 and duration are checked. Any
 * other format, and a function outside this list, is a SKIP.
 *
 * <ul>
 *   <li>Standard: all macros, operators and functions. duration() takes exactly Go's syntax.
 *   <li>Transitions: oldSelf, optionalOldSelf.
 *   <li>Optional types: .?field, [?key], optional.of, hasValue, value, or, orValue, optMap,
 *       optFlatMap.
 *   <li>Strings: charAt, format, indexOf, join, lastIndexOf, lowerAscii, replace, split,
 *       strings.quote, substring, trim, upperAscii.
 *   <li>Regular expressions: matches, find, findAll.
 *   <li>Lists: isSorted, sum, min, max, indexOf, lastIndexOf, distinct, flatten, lists.range,
 *       reverse, slice, sort, sortBy.
 *   <li>Sets: sets.contains, sets.equivalent, sets.intersects.
 *   <li>Two-variable macros: all, exists, existsOne, transformList, transformMap,
 *       transformMapEntry.
 *   <li>Quantities: quantity, isQuantity, sign, isInteger, asInteger, asApproximateFloat,
 *       compareTo, isGreaterThan, isLessThan, add, sub.
 * </ul>
 */
@NullMarked
package io.brprep.internal.kubernetes.schema.cel;

import org.jspecify.annotations.NullMarked;
