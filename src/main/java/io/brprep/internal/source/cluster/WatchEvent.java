package io.brprep.internal.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * One piece of news about the objects of a scope.
 *
 * @param objects those that the type speaks of; the trees must not be edited
 * @param why the cause of a loss or a refusal, else empty
 */
public record WatchEvent(WatchScope scope, Type type, List<JsonNode> objects, String why) {
  /** What has happened. */
  public enum Type {
    /** These are all the objects. It is the first news of any, and can come again. */
    LISTED,
    /** These have been created or changed. */
    STORED,
    DELETED,
    /** What was last reported may be out of date. The stream keeps trying. */
    LOST,
    /** The scope is followed again. What was missed is reported too. */
    REGAINED,
    /** The objects may not be read, and the scope is no longer followed. */
    REFUSED
  }

  public static WatchEvent of(WatchScope scope, Type type, List<JsonNode> objects) {
    return new WatchEvent(scope, type, objects, "");
  }

  public static WatchEvent because(WatchScope scope, Type type, String why) {
    return new WatchEvent(scope, type, List.of(), why);
  }
}
