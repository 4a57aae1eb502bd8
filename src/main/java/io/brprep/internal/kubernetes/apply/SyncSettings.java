package io.brprep.internal.kubernetes.apply;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.apply.ApplyMethod.Basis;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An Argo CD Application or a Flux Kustomization that replaces or forces all that it delivers.
 *
 * @param name empty for an ApplicationSet, whose Applications have names of their own
 * @param label such as {@code Application db}
 * @param folders those that it delivers, as far as it names them
 * @param namespace where it puts them, if it names one
 */
public record SyncSettings(
    Tool tool,
    Optional<String> name,
    String label,
    boolean replaces,
    boolean forces,
    List<String> folders,
    Optional<String> namespace) {

  public static boolean isKind(String apiVersion, String kind) {
    return apiVersion.startsWith("argoproj.io/")
        ? kind.equals("Application") || kind.equals("ApplicationSet")
        : apiVersion.startsWith("kustomize.toolkit.fluxcd.io/") && kind.equals("Kustomization");
  }

  /** The settings of an object of such a kind, unless it applies in the ordinary way. */
  public static Optional<SyncSettings> of(JsonNode object) {
    Cursor root = Cursor.at(object);
    SyncSettings settings = root.field("kind").is("Kustomization") ? ofFlux(root) : ofArgoCd(root);
    return settings.replaces || settings.forces ? Optional.of(settings) : Optional.empty();
  }

  private static SyncSettings ofFlux(Cursor root) {
    return new SyncSettings(
        Tool.FLUX,
        root.get("metadata.name").text(),
        labelOf(root),
        false,
        root.get("spec.force").isTrue(),
        literal(root.get("spec.path")).stream().toList(),
        literal(root.get("spec.targetNamespace")));
  }

  private static SyncSettings ofArgoCd(Cursor root) {
    boolean isSet = root.field("kind").is("ApplicationSet");
    Cursor spec = root.get(isSet ? "spec.template.spec" : "spec");
    List<String> options = spec.get("syncPolicy.syncOptions").texts();
    return new SyncSettings(
        Tool.ARGOCD,
        isSet ? Optional.empty() : root.get("metadata.name").text(),
        labelOf(root),
        options.contains("Replace=true"),
        options.contains("Force=true"),
        Stream.concat(Stream.of(spec.field("source")), spec.field("sources").items().stream())
            .flatMap(source -> literal(source.field("path")).stream())
            .toList(),
        literal(spec.get("destination.namespace")));
  }

  private static String labelOf(Cursor root) {
    return root.field("kind").textOrEmpty() + " " + root.get("metadata.name").textOrEmpty();
  }

  /** A template could stand for anything. */
  private static Optional<String> literal(Cursor value) {
    return value.text().filter(text -> !text.contains("{{"));
  }

  /**
   * Whether it may deliver an object. The stored one can say who does. Otherwise it does if its
   * folder or its namespace fits, or if it does not name both.
   *
   * @param path that of the object's file
   */
  public boolean mayDeliver(String path, String objectNamespace, JsonNode stored) {
    Optional<String> owner = tool == Tool.FLUX ? Flux.ownerOf(stored) : ArgoCd.ownerOf(stored);
    if (owner.isPresent() && name.isPresent()) {
      return owner.equals(name);
    }
    return folders.isEmpty()
        || namespace.map(objectNamespace::equals).orElse(true)
        || folders.stream().anyMatch(folder -> isWithin(path, folder));
  }

  /** The folder is given from the repository's root, and the path from anywhere above that. */
  public static boolean isWithin(String path, String folder) {
    String inner = folder.replaceAll("^\\.?/|^\\.$|/$", "");
    return inner.isEmpty() || ("/" + path.replace('\\', '/')).contains("/" + inner + "/");
  }

  /** What these settings make of an update, if they are those that it is delivered with. */
  Outcome outcome(Submission submission, Applied update) {
    var cause = new Directive(FieldPath.of("metadata"), label, options() + " in " + label);
    // Argo CD adds the object's own options to the Application's.
    boolean isArgoCd = tool == Tool.ARGOCD;
    boolean replaced = replaces || (isArgoCd && ArgoCd.replaces(submission).isPresent());
    boolean forced = forces || (isArgoCd && ArgoCd.forces(submission).isPresent());
    Applied applied;
    if (!replaced) {
      applied = submission.recreatedIfRefused(update.by(tool), tool, cause);
    } else if (forced) {
      applied = submission.recreated(update, tool, cause);
    } else {
      applied = submission.whole(ApplyMethod.whole(Basis.SIGNS).by(tool));
    }
    return Outcome.assuming(
        new Outcome.Assumption(
            "whether %s, which has %s, delivers it".formatted(label, options()),
            "if it does not, leave it out of the input",
            false),
        applied);
  }

  private String options() {
    if (tool == Tool.FLUX) {
      return "spec.force";
    }
    return forces && replaces ? "Force=true,Replace=true" : forces ? "Force=true" : "Replace=true";
  }
}
