package io.brprep.internal.bloodraven.group.decode;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Joiner;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.group.SiteDeployment;
import io.brprep.internal.bloodraven.group.SiteId;
import io.brprep.internal.bloodraven.group.SitePod;
import io.brprep.internal.bloodraven.group.SiteWorkload;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.decode.Amounts;
import io.brprep.internal.kubernetes.objects.decode.Conditions;
import io.brprep.internal.kubernetes.podadmission.PodSpecReader;
import io.brprep.internal.kubernetes.values.Names;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reduces the pods and Deployments that the operator makes for sites, in either generation. */
public final class SiteObjects {
  /** A label selector for all that the operator makes. */
  public static final String MANAGED = SiteId.MANAGED.getKey() + "=" + SiteId.MANAGED.getValue();

  /** Beyond this many groups a selector that names them costs more than it saves. */
  private static final int MOST_NAMED = 20;

  private SiteObjects() {}

  /** A label selector for the objects of these groups, and perhaps of others. */
  public static String selector(Collection<ObjectId> groups) {
    List<String> names = groups.stream().map(ObjectId::name).distinct().sorted().toList();
    String all = Joiner.on(',').withKeyValueSeparator('=').join(SiteId.COMMON_LABELS);
    if (names.isEmpty()
        || names.size() > MOST_NAMED
        || !names.stream().allMatch(Names::isDnsLabel)) {
      return all;
    }
    return all
        + ","
        + SiteId.GROUP_LABEL
        + (names.size() == 1 ? "=" + names.get(0) : " in (" + String.join(",", names) + ")");
  }

  /** Empty if it is no site's, or has finished. */
  public static Optional<SitePod> pod(JsonNode object) {
    Cursor root = Cursor.at(object);
    boolean ready = !root.has("metadata.deletionTimestamp") && Conditions.isReady(root);
    return site(root)
        .filter(site -> !hasFinished(root))
        .map(
            site ->
                new SitePod(
                    site.group(),
                    site.site(),
                    hash(root),
                    ready,
                    root.get("metadata.name").textOrEmpty(),
                    root.get("metadata.creationTimestamp").time(),
                    root.get("spec.nodeName").text(),
                    root.has("metadata.deletionTimestamp"),
                    Traits.shown(root),
                    PodTroubles.of(root),
                    PodSpecReader.pod(root)));
  }

  /** What a pod runs for a site. Empty if it is no site's, or has finished. */
  public static Optional<SiteWorkload> workload(JsonNode pod) {
    Cursor root = Cursor.at(pod);
    return SiteWorkload.of(
            root.get("metadata.namespace").textOrEmpty(), root.get("metadata.labels").textMap())
        .filter(workload -> !hasFinished(root));
  }

  /** Empty if it is no site's. */
  public static Optional<SiteDeployment> deployment(JsonNode object) {
    Cursor root = Cursor.at(object);
    Cursor template = root.get("spec.template");
    Optional<Cursor> mysql = template.get("spec.containers").named("mysql");
    boolean rolledOut =
        root.get("status.observedGeneration").integer().orElse(0L)
                >= root.get("metadata.generation").integer().orElse(Long.MAX_VALUE)
            && Stream.of("replicas", "updatedReplicas", "availableReplicas")
                .allMatch(count -> root.field("status").field(count).integer().orElse(0L) == 1);
    return site(root)
        .map(
            site ->
                new SiteDeployment(
                    site.group(),
                    site.site(),
                    hash(template),
                    rolledOut,
                    mysql.flatMap(container -> container.field("image").text()).map(Image::new),
                    mysql.map(container -> Amounts.compute(container.field("resources"))),
                    Traits.shown(template),
                    failure(root),
                    SiteId.operatorsOwn("rendered-by", root.get("metadata.annotations").textMap())
                        .orElse(""),
                    WriteTimes.of(root, "spec"),
                    PodSpecReader.pod(template)));
  }

  private static Optional<String> failure(Cursor deployment) {
    List<Cursor> conditions = deployment.get("status.conditions").items();
    return Stream.concat(
            conditions.stream().filter(each -> is(each, "ReplicaFailure", "True")),
            conditions.stream().filter(each -> is(each, "Progressing", "False")))
        .findFirst()
        .map(Statuses::words);
  }

  private static boolean is(Cursor condition, String type, String state) {
    return condition.field("type").is(type) && condition.field("status").is(state);
  }

  private static boolean hasFinished(Cursor pod) {
    Cursor phase = pod.get("status.phase");
    return phase.is("Succeeded") || phase.is("Failed");
  }

  private static Optional<SiteId> site(Cursor object) {
    return SiteId.of(
        object.get("metadata.namespace").textOrEmpty(), object.get("metadata.labels").textMap());
  }

  private static Optional<String> hash(Cursor object) {
    return SiteId.operatorsOwn("spec-hash", object.get("metadata.annotations").textMap());
  }
}
