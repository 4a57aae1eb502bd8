package io.brprep.internal.kubernetes.apply;

import java.util.Optional;

/**
 * How a file is taken to be applied, and why.
 *
 * @param tool the one that delivers the file, if that is known
 * @param fieldManager present for a server-side apply
 * @param forced whether that takes fields from other managers
 */
public record ApplyMethod(
    Mode mode, Basis basis, Optional<Tool> tool, Optional<String> fieldManager, boolean forced) {
  /** The ways in which a file becomes the stored object. */
  public enum Mode {
    SERVER_SIDE,
    /** A patch that the client works out, as kubectl and Helm 3 do. */
    CLIENT_SIDE,
    /** The file alone, as kubectl create or replace stores it. */
    WHOLE
  }

  /** What decided the mode. */
  public enum Basis {
    FLAG,
    /** {@code --applied-by}, or the policy's key. */
    NAMED_TOOL,
    /** The stored object has the signs of a tool, or of a manager that applies it. */
    SIGNS,
    /** The stored object has kubectl's last-applied annotation. */
    ANNOTATION,
    /** The file lacks required fields that the stored object has. */
    PARTIAL_FILE,
    /** Nothing shows that the object is applied. */
    NO_SIGN,
    /** The stored object is of another generation, so nothing can be merged into it. */
    OTHER_GENERATION,
    /** It may be a server-side apply, which brprep could not work out. */
    FALLBACK
  }

  static ApplyMethod serverSide(Basis basis, String fieldManager, boolean forced) {
    return new ApplyMethod(
        Mode.SERVER_SIDE, basis, Optional.empty(), Optional.of(fieldManager), forced);
  }

  static ApplyMethod clientSide(Basis basis) {
    return new ApplyMethod(Mode.CLIENT_SIDE, basis, Optional.empty(), Optional.empty(), false);
  }

  static ApplyMethod whole(Basis basis) {
    return new ApplyMethod(Mode.WHOLE, basis, Optional.empty(), Optional.empty(), false);
  }

  ApplyMethod by(Tool deliverer) {
    return new ApplyMethod(mode, basis, Optional.of(deliverer), fieldManager, forced);
  }
}
