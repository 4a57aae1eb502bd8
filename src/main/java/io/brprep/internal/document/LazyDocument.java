package io.brprep.internal.document;

import com.google.common.base.Suppliers;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A document that is built only as far as it is needed. A tree takes many times the memory of its
 * text, so a long document is parsed again for each question, and a short one just once.
 */
public final class LazyDocument {
  /** The length, in characters, beyond which a document is not built until it is asked for. */
  static final int LONG = 1 << 20;

  private final Supplier<Document> head;
  private final Supplier<Document> whole;
  private final Consumer<Outline> parseAgain;

  private LazyDocument(
      Supplier<Document> head, Supplier<Document> whole, Consumer<Outline> parseAgain) {
    this.head = head;
    this.whole = whole;
    this.parseAgain = parseAgain;
  }

  public static LazyDocument of(Document built) {
    return new LazyDocument(() -> built, () -> built, outline -> {});
  }

  /** The same value without its lines, in little memory. Each use builds it anew. */
  public LazyDocument packed() {
    var tree = new PackedTree(whole().root());
    Supplier<Document> unpack = () -> Document.of(tree.unpack());
    return new LazyDocument(unpack, unpack, outline -> {});
  }

  static LazyDocument outlined(
      Document head, Supplier<Document> whole, Consumer<Outline> parseAgain) {
    return new LazyDocument(() -> head, Suppliers.memoize(whole::get), parseAgain);
  }

  /** The root, with at least the fields that were asked for. A list in it may be left empty. */
  public Document head() {
    return head.get();
  }

  public Document whole() {
    return whole.get();
  }

  /** Hands over the items of a list that is a field of the {@link #head}, one at a time. */
  public void forEachItem(String field, Consumer<Document> action) {
    Document list = head().field(field);
    if (list.root().isEmpty()) {
      parseAgain.accept(new Outline(Set.of(field), Optional.of(list.lines().position()), action));
    }
    for (int i = 0; i < list.root().size(); i++) {
      action.accept(list.item(i));
    }
  }
}
