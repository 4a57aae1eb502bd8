package io.brprep.internal.bloodraven.progress;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.change.Witness;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The baseline of a JSON report, which a pipeline stores and gives to {@code --plan}. Every later
 * release must read each version that has been written. Version 1 has no expectations, so they are
 * worked out from its report's changed fields.
 */
public final class SavedPlans {
  private static final int VERSION = 2;

  /**
   * The plans in a report.
   *
   * @param server that of the cluster for which they were made
   */
  public record Saved(String server, List<WatchPlan> plans) {}

  private SavedPlans() {}

  public static JsonNode toJson(WatchPlan plan) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("version", VERSION).put("kind", Words.id(plan.kind()));
    json.set("origin", plan.origin().map(SavedPlans::toJson).orElse(json.nullNode()));
    json.put("specDigest", plan.specDigest())
        .put("primaryIsOpen", plan.primaryIsOpen())
        .put("keepsHashes", plan.keepsHashes());
    ArrayNode steps = json.putArray("steps");
    for (WatchStep step : plan.steps()) {
      steps.addObject().put("action", Words.id(step.action())).put("site", step.site());
    }
    ArrayNode sites = json.putArray("sites");
    for (WatchPlan.SiteStart site : plan.sites()) {
      ObjectNode entry =
          sites
              .addObject()
              .put("name", site.name())
              .put("hash", site.hash().orElse(null))
              .put("visible", site.visible())
              .put("mustRecover", site.mustRecover());
      if (site.skipped()) {
        entry.put("skipped", true);
      }
    }
    ArrayNode expectations = json.putArray("expectations");
    for (Expectation expected : plan.expectations()) {
      expectations
          .addObject()
          .put("witness", Words.id(expected.witness()))
          .put("subject", expected.subject())
          .put("before", expected.before().orElse(null));
    }
    return json;
  }

  private static JsonNode toJson(WatchPlan.Origin origin) {
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("uid", origin.uid())
            .put("generation", origin.generation())
            .put("activeSite", origin.activeSite().orElse(null))
            .put("lastFailoverRun", origin.lastFailoverRun())
            .put("updating", origin.updating())
            .put("queued", origin.queued())
            .put("stall", origin.stall().orElse(null));
    origin.faults().forEach(json.putArray("faults")::add);
    return json;
  }

  /**
   * Reads a report.
   *
   * @throws UnusableException unless every group in it has a plan that this release understands
   */
  public static Saved read(String text) {
    List<Document> documents = Documents.parse(text);
    Cursor report =
        Cursor.at(documents.size() == 1 ? documents.get(0).root() : MissingNode.getInstance());
    if (!report.has("schemaVersion") || report.field("groups").items().isEmpty()) {
      throw new UnusableException("this is no report of -o json that has a group");
    }
    if (!report.field("errors").items().isEmpty()) {
      throw new UnusableException("the report has errors, so it does not plan the whole change");
    }
    String server =
        report
            .get("cluster.server")
            .text()
            .orElseThrow(
                () ->
                    new UnusableException(
                        "the report was made without a cluster; plan with --live"));
    return new Saved(server, due(report).map(group -> plan(group, report)).toList());
  }

  /** The groups of the first wave or, in a report without waves, all of them. */
  private static Stream<Cursor> due(Cursor report) {
    Stream<Cursor> groups = report.field("groups").items().stream();
    if (!report.has("fleet")) {
      return groups;
    }
    Cursor first =
        items(report.get("fleet.waves"))
            .findFirst()
            .orElseThrow(() -> new UnusableException("the report has no wave left to follow"));
    Set<String> names = Set.copyOf(first.field("groups").texts());
    return groups.filter(
        group -> names.contains(text(group.field("namespace")) + "/" + text(group.field("name"))));
  }

  private static WatchPlan plan(Cursor group, Cursor report) {
    var id = new ObjectId(text(group.field("namespace")), text(group.field("name")));
    Cursor baseline = group.field("baseline");
    if (!baseline.exists()) {
      throw new UnusableException(
          "the report has no baseline for %s: it is refused, cannot be followed, or was planned by a release without --watch"
              .formatted(id));
    }
    long version = number(baseline.field("version"));
    if (version < 1 || version > VERSION) {
      throw new UnusableException(
          "the baseline has version %s, which a later brprep wrote; upgrade".formatted(version));
    }
    List<WatchPlan.SiteStart> sites = items(baseline.field("sites")).map(SavedPlans::site).toList();
    List<String> names = sites.stream().map(WatchPlan.SiteStart::name).toList();
    SavedDecision decision = SavedDecision.of(group, report);
    var plan =
        new WatchPlan(
            id,
            word(baseline.field("kind"), WatchPlan.Kind.values()),
            baseline.field("origin").present().map(SavedPlans::origin),
            text(baseline.field("specDigest")),
            items(baseline.field("steps")).map(step -> step(step, names)).toList(),
            flag(baseline.field("primaryIsOpen")),
            version > 1 && flag(baseline.field("keepsHashes")),
            sites,
            version > 1
                ? items(baseline.field("expectations")).map(SavedPlans::expectation).toList()
                : Expectation.ofFields(
                    decision.fields().stream().map(SavedDecision.Field::name).toList(), names),
            Optional.of(decision));
    if (!agreesWithItsReport(plan, group)) {
      throw new UnusableException(
          "the baseline of %s contradicts the steps of its own report; plan again".formatted(id));
    }
    return plan;
  }

  /**
   * A baseline has the report's steps. One that leaves the primary open may lack the promotion, and
   * have the restarts too that the operator cannot reach yet. A refused failover shows no step.
   */
  private static boolean agreesWithItsReport(WatchPlan plan, Cursor group) {
    if (plan.steps().stream()
        .anyMatch(step -> step.hasOwnWitness() && plan.expectationOf(step).isEmpty())) {
      return false;
    }
    if (!group.node().has("plan")) {
      return true; // The report has been cut down to its baseline.
    }
    List<WatchStep> followed = plan.steps().stream().map(WatchStep::asReported).distinct().toList();
    List<WatchStep> reported =
        group.get("plan.steps").items().stream()
            .map(
                step ->
                    new WatchStep(
                        word(step.field("action"), WatchStep.Action.values()),
                        text(step.field("site"))))
            .distinct()
            .toList();
    if (plan.kind() == WatchPlan.Kind.FAILOVER) {
      List<WatchStep> promotions = reported.stream().filter(WatchStep::isPromotion).toList();
      return plan.successor().isPresent() && (promotions.isEmpty() || promotions.equals(followed));
    }
    if (!plan.primaryIsOpen()) {
      return followed.equals(reported);
    }
    return followed.containsAll(reported.stream().filter(step -> !step.isPromotion()).toList())
        && reported.containsAll(followed.stream().filter(WatchStep::isPromotion).toList());
  }

  private static WatchPlan.Origin origin(Cursor origin) {
    return new WatchPlan.Origin(
        text(origin.field("uid")),
        number(origin.field("generation")),
        origin.field("activeSite").text(),
        origin.field("lastFailoverRun").textOrEmpty(),
        flag(origin.field("updating")),
        origin.field("queued").isTrue(),
        asWritten(origin.field("stall")),
        origin.field("faults").texts());
  }

  private static WatchStep step(Cursor step, List<String> sites) {
    Cursor site = step.field("site");
    return new WatchStep(
        word(step.field("action"), WatchStep.Action.values()),
        site.text().filter(sites::contains).orElseThrow(() -> damaged(site)));
  }

  private static WatchPlan.SiteStart site(Cursor site) {
    return new WatchPlan.SiteStart(
        text(site.field("name")),
        site.field("hash").text(),
        flag(site.field("visible")),
        flag(site.field("mustRecover")),
        site.field("skipped").isTrue());
  }

  private static Expectation expectation(Cursor expected) {
    return new Expectation(
        word(expected.field("witness"), Witness.values()),
        expected.field("subject").textOrEmpty(),
        asWritten(expected.field("before")));
  }

  /** An empty text is a value here, and differs from null. */
  private static Optional<String> asWritten(Cursor value) {
    return Optional.ofNullable(value.node().textValue());
  }

  private static Stream<Cursor> items(Cursor list) {
    if (!list.node().isArray()) {
      throw damaged(list);
    }
    return list.items().stream();
  }

  private static String text(Cursor value) {
    return value.text().orElseThrow(() -> damaged(value));
  }

  private static long number(Cursor value) {
    return value.integer().orElseThrow(() -> damaged(value));
  }

  private static boolean flag(Cursor value) {
    if (!value.node().isBoolean()) {
      throw damaged(value);
    }
    return value.isTrue();
  }

  private static <E extends Enum<E>> E word(Cursor value, E[] choices) {
    return Arrays.stream(choices)
        .filter(choice -> value.is(Words.id(choice)))
        .findFirst()
        .orElseThrow(() -> damaged(value));
  }

  private static UnusableException damaged(Cursor value) {
    return new UnusableException("the report is damaged at " + value.path());
  }
}
