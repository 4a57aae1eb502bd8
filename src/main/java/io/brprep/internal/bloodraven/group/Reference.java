package io.brprep.internal.bloodraven.group;

import io.brprep.internal.core.Located;
import java.util.List;

/**
 * An object in the group's namespace that the group needs and the operator does not create.
 *
 * @param purpose what it is for, as in "the Secret for …"
 * @param keys the keys that a Secret must have
 * @param pairedKeys keys of which a Secret must have all or none
 * @param filled whether those keys' values may not be empty
 */
public record Reference(
    Kind kind,
    Located<String> name,
    String purpose,
    List<String> keys,
    List<String> pairedKeys,
    boolean filled) {
  /** The kinds that a group refers to by name. */
  public enum Kind {
    SECRET,
    CLAIM,
    SERVICE_ACCOUNT,
    BACKUP
  }

  /** An object that only has to exist. */
  public static Reference to(Kind kind, Located<String> name, String purpose) {
    return new Reference(kind, name, purpose, List.of(), List.of(), false);
  }
}
