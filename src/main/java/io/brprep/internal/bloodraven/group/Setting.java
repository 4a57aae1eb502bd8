package io.brprep.internal.bloodraven.group;

import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.SecretValues;

/**
 * One entry of mysqlConf, as it was written. {@link MyCnf} says what the operator makes of it.
 *
 * @param written the key as the user spelt it
 */
public record Setting(String written, String value, FieldPath path) {
  /** Whether no report may show the value. */
  public boolean isSecret() {
    return SecretValues.hides(path, value);
  }

  /** A key as mysqld and the operator compare it. */
  public static String normalize(String key) {
    return key.replace('_', '-');
  }
}
