package io.brprep.internal.kubernetes.scheduler;

/** Whether one node takes one pod, beside the pods that stay where they are. */
sealed interface Fit {
  /** It does, unless a pod that arrives earlier gets in the way. */
  record Fits() implements Fit {}

  /** It does not, whichever pods arrive. */
  record DoesNotFit(Reason reason) implements Fit {}

  /** It may. */
  record CannotTell(Reason reason) implements Fit {}

  static Fit yes() {
    return new Fits();
  }

  static Fit no(Reason.Kind kind, String subject) {
    return new DoesNotFit(new Reason(kind, subject));
  }

  static Fit cannotTell(Reason.Kind kind, String subject) {
    return new CannotTell(new Reason(kind, subject));
  }

  /** The worse of two answers, and of equals the first. */
  default Fit and(Fit other) {
    return this instanceof Fits || (this instanceof CannotTell && other instanceof DoesNotFit)
        ? other
        : this;
  }
}
