package io.brprep.internal.bloodraven.group;

import com.google.common.collect.ImmutableMap;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Pod;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One site of one group. */
public record SiteId(ObjectId group, String site) {
  /** The label that holds the name of the group. */
  public static final String GROUP_LABEL = "app.kubernetes.io/instance";

  /** The label that the operator gives to all that it makes. */
  public static final Map.Entry<String, String> MANAGED =
      Map.entry("app.kubernetes.io/managed-by", "bloodraven");

  static final String APP_LABEL = "app.kubernetes.io/name";

  private static final String MYSQL = "mysql";
  private static final List<String> PREFIXES =
      List.of("bloodraven.shipstream.io/", "shipstream.io/");

  /** The labels that the operator gives to every MySQL pod and its Deployment. */
  public static final Map<String, String> COMMON_LABELS =
      ImmutableMap.ofEntries(Map.entry(APP_LABEL, MYSQL), MANAGED);

  /** The labels that the operator gives to all MySQL pods of a group. */
  public static Map<String, String> podLabels(ObjectId group) {
    return ImmutableMap.<String, String>builder()
        .putAll(COMMON_LABELS)
        .put(GROUP_LABEL, group.name())
        .buildOrThrow();
  }

  /** The site whose MySQL a pod is, in either generation. */
  public static Optional<SiteId> of(Pod pod) {
    return of(pod.id().namespace(), pod.labels());
  }

  /** The same for any object, by its labels. */
  public static Optional<SiteId> of(String namespace, Map<String, String> labels) {
    return MYSQL.equals(labels.get(APP_LABEL)) ? ofAnyApp(namespace, labels) : Optional.empty();
  }

  static Optional<SiteId> ofAnyApp(String namespace, Map<String, String> labels) {
    String group = labels.get(GROUP_LABEL);
    return group != null && labels.entrySet().contains(MANAGED)
        ? operatorsOwn("site", labels).map(site -> new SiteId(new ObjectId(namespace, group), site))
        : Optional.empty();
  }

  /** Whether the operator sets this label or annotation of a pod itself, whatever the spec says. */
  public static boolean isOperatorsKey(String key) {
    return key.equals(GROUP_LABEL)
        || COMMON_LABELS.containsKey(key)
        || PREFIXES.stream().anyMatch(key::startsWith);
  }

  /** One of the operator's own labels or annotations, under either generation's prefix. */
  public static Optional<String> operatorsOwn(String name, Map<String, String> entries) {
    return PREFIXES.stream()
        .flatMap(prefix -> Stream.ofNullable(entries.get(prefix + name)))
        .filter(value -> !value.isEmpty())
        .findFirst();
  }
}
