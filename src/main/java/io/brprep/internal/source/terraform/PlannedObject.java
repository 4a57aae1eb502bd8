package io.brprep.internal.source.terraform;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.core.Withheld;

/**
 * What a plan does to one object. A side that it does not have is a missing node.
 *
 * @param before the object as it is stored
 * @param manifest what the provider sends
 * @param after the object as it will be stored
 * @param withheld the values that are not known yet, or that have a stand-in
 * @param concealed whether there are stand-ins, which cannot be compared with a cluster
 * @param drifted whether the apply also undoes a hand edit that the plan does not show
 */
public record PlannedObject(
    String address,
    Fate fate,
    JsonNode before,
    JsonNode manifest,
    JsonNode after,
    Withheld withheld,
    boolean concealed,
    boolean drifted) {
  /** The kind under which a {@code helm_release} appears, with its arguments for a spec. */
  public static final String HELM_RELEASE = "helm_release";

  /** What the apply does. */
  public enum Fate {
    STAYS,
    CREATED,
    UPDATED,
    REPLACED,
    DELETED;

    /** Whether the stored object goes, even if another takes its place. */
    public boolean deletes() {
      return this == REPLACED || this == DELETED;
    }
  }

  /** The object as it will be or, failing that, as it is. */
  public JsonNode latest() {
    return after.isObject() ? after : before;
  }

  public boolean concernsAGroup() {
    return isGroup(before) || isGroup(after);
  }

  public static boolean isGroup(JsonNode side) {
    return side.path("kind").asText().equals(GroupKind.KIND)
        && side.path("apiVersion").asText().startsWith(GroupKind.API_GROUP + "/");
  }

  /** Whether a part of it is known only after the apply. */
  public boolean isUncertain() {
    return withheld.gaps().stream().anyMatch(gap -> gap.cause().isSkip());
  }

  /** The objects hold secret values, so they are never printed. */
  @Override
  public String toString() {
    return address;
  }
}
