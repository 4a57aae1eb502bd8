package io.brprep.internal.source.files;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Shell;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UncheckedTopic;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.document.SyntaxException;
import java.io.File;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A text that may hold manifests.
 *
 * @param name the path as the user gave it, or {@code -}
 * @param place the path below the folder that the user named, or empty if it is in none
 * @param text reads it, or throws {@link UnusableException}
 */
public record Input(String name, String place, Origin origin, Supplier<String> text) {
  public static final String STANDARD = "-";

  /** An input that was not found in a folder. */
  public Input(String name, Origin origin, Supplier<String> text) {
    this(name, "", origin, text);
  }

  /** How a run came by an input, which decides what is expected of it. */
  public enum Origin {
    /** The user named it, so it must hold manifests. */
    NAMED,
    /** It is what kustomize printed, so its lines are those of no file. */
    RENDERED,
    /** It lies in a folder, where not every file is meant to be a manifest. */
    FOUND,
    /** It lies in a folder, and a kustomization there names it as a patch. */
    PATCH,
    /** It is a kustomization in a folder, and has no patches. */
    KUSTOMIZATION,
    /** It is a kustomization in a folder, and has patches or cannot be read. */
    OVERLAY
  }

  public static Input of(String name, String text) {
    return new Input(name, Origin.NAMED, () -> text);
  }

  /** The name as a message has it. */
  public String label() {
    return label(name);
  }

  public static String label(String path) {
    return path.equals(STANDARD) ? "standard input" : path;
  }

  /** Reads the text and parses it, with this input's name before any message. */
  public <T> T parse(Function<String, T> parser) {
    try {
      return parser.apply(text.get());
    } catch (SyntaxException | UnusableException e) {
      throw new UnusableException(label() + ": " + e.getMessage(), e);
    }
  }

  /** What goes unchecked because this input is read without being rendered. */
  public Optional<Unchecked> unchecked() {
    return origin == Origin.OVERLAY
        ? Optional.of(unrendered("the patches of " + name + " were not applied"))
        : Optional.empty();
  }

  /** The SKIP for a kustomization whose result exists only once it is rendered. */
  Unchecked unrendered(String why) {
    String folder = requireNonNullElse(new File(name).getParent(), ".");
    return new Unchecked(
        UncheckedTopic.KUSTOMIZE.id(),
        Gap.Cause.FAILED,
        why + "; check the overlay with -k " + Shell.path(folder));
  }

  /** This input with its text read only once, as a pipe needs it if it is to be parsed twice. */
  public Input remembered() {
    return new Input(name, place, origin, Suppliers.memoize(text::get));
  }

  Input as(Origin other) {
    return new Input(name, place, other, text);
  }
}
