package io.brprep.internal.source.files;

import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Limits;
import io.brprep.internal.document.SyntaxException;
import io.brprep.internal.source.terraform.TerraformPlan;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a text as manifests, and tells a damaged one from a file that was never meant as one. */
final class ManifestText {
  /** Matches the kind, but not the plural resource name that a Role or a script uses. */
  private static final Pattern KIND =
      Pattern.compile(GroupKind.KIND + "|(?i)" + GroupKind.KIND + "(?!s)");

  /** The key with the operator's API group for its value, in JSON or YAML. */
  private static final Pattern API_VERSION =
      Pattern.compile(
          "(?i:apiVersion)[\"']?\\s*+:\\s*+[\"']?" + Pattern.quote(GroupKind.API_GROUP + "/"));

  private static final Set<String> SECRET_KINDS =
      Set.of("Secret", "SealedSecret", "ExternalSecret");

  private static final Pattern SECRET_KIND =
      Pattern.compile(
          "\\bkind[\"']?\\s*+:\\s*+[\"']?(?:" + String.join("|", SECRET_KINDS) + ")\\b");
  private static final Pattern UNINDENTED_SECRET_KIND = Pattern.compile("(?m)^" + SECRET_KIND);
  private static final Pattern SECRET_VALUES =
      Pattern.compile("\\b(?:data|dataFrom|encryptedData|stringData)\\b");

  private static final Pattern COMMENT_LINE = Pattern.compile("(?m)^[ \\t]*+#.*");

  private Unpacker.@Nullable Stray firstStray;
  private boolean holdsGroupOrSecret;

  /** What --record saves has groups inside it, and is no damaged manifest. */
  private boolean isRecording;

  private ManifestText() {}

  /**
   * Hands over the objects of a text, or its Terraform plan.
   *
   * @return false if it is no manifest and may be passed over, with whatever was handed over
   * @throws SyntaxException if it cannot be read whole, and may be meant as a group or a Secret
   */
  static boolean read(
      Input.Origin origin,
      String text,
      Consumer<KubernetesObject> action,
      Consumer<TerraformPlan> plans) {
    switch (origin) {
      case NAMED -> Unpacker.strict(action, plans).read(text);
      case RENDERED -> Unpacker.strict(object -> action.accept(object.withoutLines())).read(text);
      default -> {
        return new ManifestText().readFound(origin, text, action, plans);
      }
    }
    return true;
  }

  private boolean readFound(
      Input.Origin origin,
      String text,
      Consumer<KubernetesObject> action,
      Consumer<TerraformPlan> plans) {
    try {
      new Unpacker(action.andThen(this::note), plans, this::note).read(text);
    } catch (SyntaxException e) {
      // UTF-16 without a byte-order mark reads as letters with a NUL beside each.
      if (e instanceof Limits.Exceeded
          || KIND.matcher(text.replace("\0", "")).find()
          || hasApiVersion(text)
          || isSecret(text.replace("\0", ""))) {
        throw e;
      }
      return false;
    }
    if (firstStray == null) {
      return true;
    }
    // A kustomization needs no kind, and its inline patches and targets have the apiVersion.
    if (holdsGroupOrSecret
        || (origin == Input.Origin.FOUND && !isRecording && hasApiVersion(text))) {
      throw firstStray.asError();
    }
    return false;
  }

  private void note(KubernetesObject object) {
    holdsGroupOrSecret |= isGroupOrSecret(object.kind());
  }

  private void note(Unpacker.Stray stray) {
    Cursor value = stray.value().cursor();
    isRecording |= value.has("recordingVersion");
    if (isGroupOrSecret(value.field("kind").textOrEmpty()) && value.has("metadata")) {
      throw stray.asError(); // it lacks only its apiVersion
    }
    if (firstStray == null) {
      firstStray = stray;
    }
  }

  private static boolean isGroupOrSecret(String kind) {
    return kind.equals(GroupKind.KIND) || SECRET_KINDS.contains(kind);
  }

  /** An indented kind may be that of a reference to a Secret, which has no values beside it. */
  private static boolean isSecret(String damaged) {
    String text = COMMENT_LINE.matcher(damaged).replaceAll("");
    return UNINDENTED_SECRET_KIND.matcher(text).find()
        || (SECRET_KIND.matcher(text).find() && SECRET_VALUES.matcher(text).find());
  }

  private static boolean hasApiVersion(String text) {
    return text.contains(GroupKind.API_GROUP)
        && API_VERSION.matcher(COMMENT_LINE.matcher(text).replaceAll("")).find();
  }
}
