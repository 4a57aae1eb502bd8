package io.brprep.internal.pipeline.load;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UncheckedTopic;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import io.brprep.internal.document.SyntaxException;
import io.brprep.internal.source.files.KubernetesObject;
import io.brprep.internal.source.terraform.PlannedObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the changes to objects that can roll or edit a group without holding one: Helm releases of
 * MySQL or of the operator, and the operator's own Deployment. Each is a SKIP.
 */
final class UnrenderedChanges {
  /** By API group and kind. Flux keeps a chart's version in the source that a release names. */
  private static final Set<String> RELEASES =
      Set.of(
          "helm.toolkit.fluxcd.io HelmRelease",
          "source.toolkit.fluxcd.io GitRepository",
          "source.toolkit.fluxcd.io HelmChart",
          "source.toolkit.fluxcd.io OCIRepository",
          "argoproj.io Application",
          "argoproj.io ApplicationSet",
          "terraform " + PlannedObject.HELM_RELEASE);

  private static final String DEPLOYMENT = "apps Deployment";

  /** Paths, in lower case, whose value names a chart or an image. */
  private static final Pattern NAMING =
      Pattern.compile("chart|image|repository$|repourl$|^url$|sources?(?:\\[])?\\.path$");

  /** An exporter reads MySQL's metrics, and runs none. */
  private static final Pattern OURS =
      Pattern.compile("(?:mysql|bloodraven|percona-server)(?!d?.?exporter)");

  private static final Pattern OPERATOR_IMAGE =
      Pattern.compile("(?:.*/)?bloodraven(?:-operator)?(?:[:@][^/]*)?");

  /** The paths whose text is itself YAML with a chart's values. */
  private static final Pattern VALUES_AS_TEXT = Pattern.compile("(?:^|\\.)values(?:\\[])?$");

  private record Identity(String kind, String name) {}

  private UnrenderedChanges() {}

  static boolean mayMatter(KubernetesObject object) {
    String type = typeOf(object.apiVersion(), object.kind());
    return RELEASES.contains(type)
        || InputSyncSettings.isSource(object)
        || (type.equals(DEPLOYMENT) && isOperator(object.document().cursor()))
        || type.equals("v1 ConfigMap");
  }

  /**
   * A SKIP for each such object that is new or has another spec.
   *
   * @param prune whether one that is only in {@code before} is deleted
   * @param editsAGroup tells by an object's forms on the two sides whether it does so on the way
   */
  static List<Unchecked> between(
      List<KubernetesObject> before,
      List<KubernetesObject> after,
      boolean prune,
      BiPredicate<List<JsonNode>, List<JsonNode>> editsAGroup) {
    ListMultimap<Identity, KubernetesObject> old = byIdentity(before);
    ListMultimap<Identity, KubernetesObject> now = byIdentity(after);
    List<Unchecked> skips = new ArrayList<>();
    for (Identity identity : prune ? Sets.union(now.keySet(), old.keySet()) : now.keySet()) {
      List<JsonNode> was = trees(old.get(identity));
      List<JsonNode> is = trees(now.get(identity));
      if (!specs(was).equals(specs(is)) || !valuesFrom(was, old).equals(valuesFrom(is, now))) {
        String fate = was.isEmpty() ? "is new" : is.isEmpty() ? "is deleted" : "changes";
        skipFor(Stream.concat(was.stream(), is.stream()).toList(), fate)
            .or(() -> editsAGroup.test(was, is) ? skipOfDelivery(identity, fate) : Optional.empty())
            .ifPresent(skips::add);
      }
    }
    return skips;
  }

  /** A SKIP for each unedited release that takes values from an object which is known to change. */
  static List<Unchecked> ofValues(List<JsonNode> unedited, List<JsonNode> changing) {
    Set<Identity> changed = changing.stream().map(UnrenderedChanges::identityOf).collect(toSet());
    return unedited.stream()
        .filter(release -> valueSourcesOf(release).anyMatch(changed::contains))
        .flatMap(release -> skipFor(List.of(release), "changes").stream())
        .toList();
  }

  /** The SKIP for an object that is known to change, given in each form that it has. */
  static Optional<Unchecked> skipFor(List<JsonNode> forms, String fate) {
    for (JsonNode form : forms) {
      Identity identity = identityOf(form);
      String what = identity.kind() + " " + identity.name() + " " + fate;
      String type = typeOf(form.path("apiVersion").asText(), identity.kind());
      if (type.equals(DEPLOYMENT) && isOperator(Cursor.at(form))) {
        return skip(
            UncheckedTopic.OPERATOR_DEPLOYMENT,
            "the operator's " + what + ", which can roll every group");
      }
      if (RELEASES.contains(type) && concernsMysql("", form.path("spec"))) {
        return skip(
            UncheckedTopic.UNRENDERED,
            what + ", and brprep cannot render it; check what helm template prints for it");
      }
    }
    return Optional.empty();
  }

  private static Optional<Unchecked> skipOfDelivery(Identity identity, String fate) {
    return skip(
        UncheckedTopic.KUSTOMIZE,
        "%s %s %s, which may drop, rename or edit a group; check what flux build or argocd app manifests prints for it"
            .formatted(identity.kind(), identity.name(), fate));
  }

  private static Optional<Unchecked> skip(UncheckedTopic topic, String reason) {
    return Optional.of(new Unchecked(topic.id(), Gap.Cause.FAILED, reason));
  }

  private static boolean isOperator(Cursor deployment) {
    return deployment.get("metadata.labels").field("app.kubernetes.io/name").is("bloodraven")
        || deployment.get("spec.template.spec.containers").items().stream()
            .anyMatch(each -> OPERATOR_IMAGE.matcher(each.field("image").textOrEmpty()).matches());
  }

  /**
   * Whether a chart or an image below this path is MySQL's or the operator's, by its name or by a
   * key such as {@code mysql.image.tag}. An application that only connects to MySQL is not.
   */
  private static boolean concernsMysql(String path, JsonNode value) {
    if (value.isArray()) {
      return value.valueStream().anyMatch(item -> concernsMysql(path + "[]", item));
    }
    if (value.isObject()) {
      // Argo CD's parameters and Terraform's set give a value's path as its name.
      String block = value.has("value") ? below(path, value.path("name").asText()) : path;
      return value
          .propertyStream()
          .anyMatch(field -> concernsMysql(below(block, field.getKey()), field.getValue()));
    }
    String text = value.asText();
    if (text.contains(GroupKind.KIND)) {
      return true;
    }
    if (value.isTextual() && VALUES_AS_TEXT.matcher(path).find()) {
      return valuesConcernMysql(path, text);
    }
    return NAMING.matcher(path).find()
        && OURS.matcher(path + " " + text.toLowerCase(Locale.ROOT)).find();
  }

  private static boolean valuesConcernMysql(String path, String yaml) {
    try {
      return Documents.parse(yaml).stream()
          .map(Document::root)
          .anyMatch(values -> values.isObject() && concernsMysql(path, values));
    } catch (SyntaxException templated) {
      return OURS.matcher(yaml.toLowerCase(Locale.ROOT)).find();
    }
  }

  private static String below(String path, String key) {
    return (path.isEmpty() ? "" : path + ".") + key.toLowerCase(Locale.ROOT);
  }

  /** The objects stay packed, since all of an input's Secrets and ConfigMaps are among them. */
  private static ListMultimap<Identity, KubernetesObject> byIdentity(
      List<KubernetesObject> objects) {
    return Multimaps.index(objects, object -> identityOf(object.document().root()));
  }

  private static List<JsonNode> trees(List<KubernetesObject> objects) {
    return objects.stream().map(object -> object.document().root()).toList();
  }

  /** Folders beside each other may each have their own, and then none may differ. */
  private static List<JsonNode> specs(List<JsonNode> namesakes) {
    return namesakes.stream().map(object -> object.path("spec")).toList();
  }

  /** The contents of the ConfigMaps and Secrets from which Flux takes a release's values. */
  private static List<JsonNode> valuesFrom(
      List<JsonNode> releases, ListMultimap<Identity, KubernetesObject> objects) {
    return releases.stream()
        .flatMap(UnrenderedChanges::valueSourcesOf)
        .flatMap(identity -> trees(objects.get(identity)).stream())
        .flatMap(source -> Stream.of(source.path("data"), source.path("stringData")))
        .toList();
  }

  /** One without a namespace may be put into the release's. */
  private static Stream<Identity> valueSourcesOf(JsonNode release) {
    return Cursor.at(release).get("spec.valuesFrom").items().stream()
        .flatMap(
            reference -> {
              String name = reference.field("name").textOrEmpty();
              return Stream.of(namespacePrefix(release) + name, name)
                  .distinct()
                  .map(each -> new Identity(reference.field("kind").textOrEmpty(), each));
            });
  }

  private static Identity identityOf(JsonNode object) {
    return new Identity(
        object.path("kind").asText(),
        namespacePrefix(object) + Cursor.at(object).get("metadata.name").textOrEmpty());
  }

  private static String namespacePrefix(JsonNode object) {
    return Cursor.at(object).get("metadata.namespace").text().map(name -> name + "/").orElse("");
  }

  private static String typeOf(String apiVersion, String kind) {
    return apiVersion.replaceFirst("/.*", "") + " " + kind;
  }
}
