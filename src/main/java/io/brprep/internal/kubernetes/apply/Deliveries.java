package io.brprep.internal.kubernetes.apply;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells from a stored object which tools may deliver the next file. */
final class Deliveries {
  /**
   * Of two tools that wrote in the same second, the earlier here counts as the last. Those that a
   * conflict stops come late, so that a tie is no ground for a refusal.
   */
  private static final List<Tool> ORDER =
      List.of(Tool.ARGOCD, Tool.FLUX, Tool.HELM3, Tool.HELM4, Tool.TERRAFORM);

  private Deliveries() {}

  static Delivery of(Tool tool) {
    return switch (tool) {
      case KUBECTL -> new Kubectl(false);
      case HELM3 -> new Helm3();
      case HELM4 -> new Helm4();
      case ARGOCD -> new ArgoCd();
      case FLUX -> new Flux();
      case TERRAFORM -> new Terraform();
    };
  }

  /** The tools that have left signs, the likeliest first: the last to write, but kubectl last. */
  static List<Delivery> withSigns(Submission submission) {
    List<Delivery> found = new ArrayList<>();
    ORDER.stream()
        .map(Deliveries::of)
        .filter(delivery -> delivery.hasLeftSigns(submission))
        .forEach(found::add);
    found.addAll(otherAppliers(submission));
    found.sort(
        Comparator.comparing(
            delivery -> submission.lastWrite(delivery::wrote).orElse(Instant.MIN),
            Comparator.reverseOrder()));
    // Beside another tool, kubectl is a person who stepped in, and who forces where they must.
    var kubectl = new Kubectl(!found.isEmpty());
    if (kubectl.hasLeftSigns(submission)) {
      found.add(kubectl);
    }
    return found;
  }

  /** The tools that have left no sign, but that an annotation speaks to. */
  static List<Tool> onlyAddressed(Submission submission) {
    // A hook is rendered by whichever of these delivers the chart, and that one obeys it.
    boolean hookIsObeyed =
        Stream.of(Tool.HELM4, Tool.ARGOCD).anyMatch(tool -> of(tool).hasLeftSigns(submission));
    return ORDER.stream()
        .filter(tool -> of(tool).isAddressed(submission) && !of(tool).hasLeftSigns(submission))
        .filter(tool -> tool != Tool.HELM3 || !hookIsObeyed)
        .toList();
  }

  /** The tool that applies server-side under this name. */
  static Optional<Tool> applyingAs(String fieldManager) {
    Manager entry = Manager.applying(fieldManager, "", FieldSet.EMPTY);
    return Stream.of(Tool.values()).filter(tool -> of(tool).wrote(entry)).findFirst();
  }

  /**
   * One that owns under half as much as another applier tunes some fields, and delivers no file.
   */
  private static List<OtherApplier> otherAppliers(Submission submission) {
    Target target = submission.target();
    List<Manager> appliers =
        submission.managers().stream()
            .filter(manager -> manager.isApplier(manager.name()) && target.shareOf(manager) > 0)
            .sorted(Comparator.comparingInt(target::shareOf).reversed())
            .toList();
    int most = appliers.isEmpty() ? 0 : target.shareOf(appliers.get(0));
    return appliers.stream()
        .filter(manager -> 2 * target.shareOf(manager) > most)
        .map(Manager::name)
        .filter(name -> applyingAs(name).isEmpty())
        .map(OtherApplier::new)
        .toList();
  }
}
