package io.brprep.internal.document.edit;

import java.util.List;
import java.util.Optional;

/**
 * Where a value stands in its text, so that it can be edited and the rest left alone. A span begins
 * at the value's anchor or tag, if it has one.
 */
public sealed interface Span {
  int start();

  int end();

  /** The name of the anchor that this value defines. */
  Optional<String> anchor();

  /** Whether there is an anchor or an alias here or anywhere inside. */
  boolean hasReferences();

  /** A single value, or one that can only be replaced whole. */
  record Scalar(int start, int end, Optional<String> anchor) implements Span {
    @Override
    public boolean hasReferences() {
      return anchor.isPresent();
    }
  }

  /** A {@code *name}. */
  record Alias(int start, int end, String target) implements Span {
    @Override
    public Optional<String> anchor() {
      return Optional.empty();
    }

    @Override
    public boolean hasReferences() {
      return true;
    }
  }

  /** A list. In block style it ends with the last line of its last item. */
  record Sequence(int start, int end, Optional<String> anchor, boolean flow, List<Span> items)
      implements Span {
    @Override
    public boolean hasReferences() {
      return anchor.isPresent() || items.stream().anyMatch(Span::hasReferences);
    }
  }

  /**
   * An object. In block style it ends with the last line of its last entry.
   *
   * @param flow whether it is written in braces, as all JSON is
   */
  record Mapping(int start, int end, Optional<String> anchor, boolean flow, List<Entry> entries)
      implements Span {
    @Override
    public boolean hasReferences() {
      return anchor.isPresent()
          || entries.stream().anyMatch(entry -> entry.value().hasReferences());
    }
  }

  /**
   * A key and its value, with the space and comments around them.
   *
   * @param from where the previous entry's line or comma ends
   * @param to where the value's last line ends or, in braces, where its comma stands
   * @param merge whether the key is YAML's {@code <<}
   * @param flow whether it stands in braces
   */
  record Entry(int from, Span key, String name, Span value, int to, boolean merge, boolean flow) {}
}
