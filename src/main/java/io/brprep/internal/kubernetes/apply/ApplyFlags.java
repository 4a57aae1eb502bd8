package io.brprep.internal.kubernetes.apply;

/** What the user has said about how the files are applied. */
public sealed interface ApplyFlags {
  /** Nothing, so the stored object has to tell. */
  record Unstated() implements ApplyFlags {}

  /** {@code --applied-by}. */
  record By(Tool tool) implements ApplyFlags {}

  /** {@code --server-side=false}. */
  record ClientSide() implements ApplyFlags {}

  /** {@code --server-side}, with {@code --field-manager} and {@code --force-conflicts}. */
  record ServerSide(String fieldManager, boolean force) implements ApplyFlags {
    public static final String DEFAULT_MANAGER = "kubectl";
  }
}
