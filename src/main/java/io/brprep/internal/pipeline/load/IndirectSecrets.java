package io.brprep.internal.pipeline.load;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UncheckedTopic;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.files.KubernetesObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The changed objects that may make a group's Secret and cannot be paired with it: one that makes
 * many Secrets, and a SOPS file in which even the kind and the name are enciphered.
 */
final class IndirectSecrets {
  private static final String ENCIPHERED = "ENC[";

  /** The kind of the object that changes a Secret, by the Secret's name. */
  private final Map<String, String> makers = new HashMap<>();

  private boolean hasUnnamed;

  /**
   * Compares the two sides.
   *
   * @param prune whether an object that is only in {@code before} is deleted
   */
  IndirectSecrets(List<KubernetesObject> before, List<KubernetesObject> after, boolean prune) {
    Set<Made> old = madeBy(before);
    Set<Made> now = madeBy(after);
    for (Made changed : prune ? Sets.symmetricDifference(old, now) : Sets.difference(now, old)) {
      if (changed.secret().startsWith(ENCIPHERED)) {
        hasUnnamed = true;
      } else {
        makers.put(changed.secret(), changed.kind());
      }
    }
  }

  /** A Secret's name, and all that its maker says of its contents. */
  private record Made(String kind, String secret, JsonNode recipe) {}

  static boolean isMaker(KubernetesObject object) {
    return object.kind().startsWith(ENCIPHERED)
        || isSopsSecret(object)
        || isClusterExternalSecret(object);
  }

  /** The SKIP for a change that could be to any Secret, or to a group. */
  Optional<Unchecked> unchecked() {
    return hasUnnamed
        ? Optional.of(
            new Unchecked(
                UncheckedTopic.SECRETS.id(),
                Gap.Cause.FAILED,
                "a SOPS file may change, and does not show what it holds; encipher only data and"
                    + " stringData, or pass it in the clear"))
        : Optional.empty();
  }

  /** The Secrets of this group that may change. */
  Map<ObjectId, Gap> doubtsAbout(Group group) {
    Map<ObjectId, Gap> doubts = new HashMap<>();
    for (ObjectId id : InputSecrets.namedBy(group)) {
      if (makers.containsKey(id.name())) {
        doubts.put(
            id,
            new Gap(
                Gap.Cause.FAILED,
                "secret " + id,
                "its " + makers.get(id.name()) + " may change it, and shows no values"));
      }
    }
    return doubts;
  }

  private static Set<Made> madeBy(List<KubernetesObject> objects) {
    return objects.stream()
        .filter(IndirectSecrets::isMaker)
        .flatMap(IndirectSecrets::madeBy)
        .collect(toSet());
  }

  private static Stream<Made> madeBy(KubernetesObject object) {
    Cursor root = object.document().cursor();
    if (isSopsSecret(object)) {
      return root.get("spec.secretTemplates").items().stream()
          .map(
              template ->
                  new Made(object.kind(), template.field("name").textOrEmpty(), template.node()));
    }
    if (isClusterExternalSecret(object)) {
      String name =
          root.get("spec.externalSecretSpec.target.name")
              .text()
              .or(root.get("spec.externalSecretName")::text)
              .orElse(root.get("metadata.name").textOrEmpty());
      return Stream.of(new Made(object.kind(), name, root.field("spec").node()));
    }
    return Stream.of(new Made(object.kind(), ENCIPHERED, root.node()));
  }

  private static boolean isSopsSecret(KubernetesObject object) {
    return object.apiVersion().startsWith("isindir.github.com/")
        && object.kind().equals("SopsSecret");
  }

  private static boolean isClusterExternalSecret(KubernetesObject object) {
    return object.apiVersion().startsWith("external-secrets.io/")
        && object.kind().equals("ClusterExternalSecret");
  }
}
