package io.brprep.internal.bloodraven.group;

import java.time.Instant;
import java.util.Optional;

/**
 * The Lease that the operator's leading pod renews every few seconds.
 *
 * @param holder the name of that pod, or empty
 * @param expires empty if it does not say
 */
public record OperatorLease(String namespace, String holder, Optional<Instant> expires) {
  public static final String NAME = "bloodraven.shipstream.io";
}
