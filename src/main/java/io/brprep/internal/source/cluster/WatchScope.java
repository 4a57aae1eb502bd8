package io.brprep.internal.source.cluster;

import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;

/**
 * The objects that one watch request covers. An empty string stands for all namespaces, for no
 * selector, or for any name.
 *
 * @param labels a selector in the syntax of kubectl's {@code -l}
 */
public record WatchScope(Resource resource, String namespace, String labels, String name) {
  /** The same objects, for a list. */
  public Selection selection() {
    return new Selection(labels, name.isEmpty() ? "" : "metadata.name=" + name);
  }
}
