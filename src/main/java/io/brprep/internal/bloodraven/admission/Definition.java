package io.brprep.internal.bloodraven.admission;

import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.kubernetes.schema.Schema;
import java.util.Map;

/**
 * What judges a manifest: a bundled definition, or one from a cluster or a file.
 *
 * @param name how messages refer to it, such as "operator 1.8"
 * @param versions the served versions, by name
 */
public record Definition(
    String name, Release release, Map<String, Version> versions, boolean bundled) {
  /**
   * One served version.
   *
   * @param root the schema of the whole object; its {@code metadata} must be an open object
   * @param discardsStatus whether status is a subresource, which a create or update cannot write
   */
  public record Version(Schema root, boolean discardsStatus) {}

  public Generation generation() {
    return release.generation();
  }
}
