package io.brprep.internal.output;

import io.brprep.internal.assess.PlacedFinding;
import io.brprep.internal.assess.gate.Gate;
import io.brprep.internal.assess.result.Fleet;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.ChangeClass;
import io.brprep.internal.bloodraven.group.FaultWords;
import io.brprep.internal.bloodraven.progress.PlanProgress;
import io.brprep.internal.bloodraven.progress.PlanTimeline;
import io.brprep.internal.bloodraven.progress.SavedPlans;
import io.brprep.internal.bloodraven.progress.WatchStep;
import io.brprep.internal.bloodraven.progress.WatchWords;
import io.brprep.internal.bloodraven.rollout.BlockerWords;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.internal.bloodraven.rollout.PlanWords;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.Version;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.apply.Tool;
import java.io.IOException;
import java.io.Writer;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** {@code -o json}. Within a schema version, keys are only ever added. */
final class JsonRenderer implements Renderer {
  private static final int SCHEMA_VERSION = 1;

  @Override
  public void render(Report report, Writer out) throws IOException {
    Json.write(report, JsonRenderer::report, out);
  }

  private static void report(Report report, Json json) throws IOException {
    json.number("schemaVersion", OptionalInt.of(SCHEMA_VERSION))
        .object(
            "cluster",
            report.cluster(),
            (cluster, out) ->
                out.text("context", cluster.context())
                    .text("server", cluster.server())
                    .text("recordedAt", cluster.recordedAtText()))
        .objects("groups", report.groups(), (group, out) -> group(group, report.cluster(), out))
        .object(
            "fleet",
            report.fleet(),
            (fleet, out) -> fleet(fleet, new WaveWords(report, fleet), out))
        .objects(
            "kept",
            report.leftovers().kept(),
            (kept, out) ->
                out.text("namespace", kept.id().namespace())
                    .text("name", kept.id().name())
                    .text("annotation", kept.cause().key()))
        .objects("unchecked", report.unchecked(), JsonRenderer::unchecked)
        .objects(
            "outOfScope",
            report.outOfScope(),
            (other, out) ->
                out.text("source", other.source())
                    .text("apiVersion", other.apiVersion())
                    .text("kind", other.kind())
                    .text("name", other.name()))
        .objects(
            "errors",
            report.errors(),
            (error, out) -> out.text("source", error.source()).text("message", error.message()));
  }

  private static void fleet(Fleet fleet, WaveWords words, Json json) throws IOException {
    json.texts("done", WaveWords.names(fleet.done()))
        .objects(
            "held",
            fleet.held(),
            (held, out) ->
                out.text("group", held.group().toString()).texts("reasons", held.reasons()))
        .object("gate", fleet.gate(), JsonRenderer::gate)
        .objects(
            "waves",
            fleet.waves(),
            (wave, out) ->
                out.texts("groups", WaveWords.names(wave.groups()))
                    .lists("together", wave.together().stream().map(WaveWords::names).toList())
                    .texts("commands", words.commands(wave)));
  }

  private static void group(GroupResult group, Optional<ClusterOrigin> cluster, Json json)
      throws IOException {
    json.text("namespace", group.id().namespace())
        .text("name", group.id().name())
        .text("source", group.source().name())
        .text("generation", group.generation().label())
        .flag("applyable", group.applyable())
        .text("validity", Words.id(group.validity()))
        .objects("findings", group.findings(), JsonRenderer::finding)
        .objects("suppressed", group.suppressed(), JsonRenderer::finding)
        .objects("unchecked", group.unchecked(), JsonRenderer::unchecked)
        .object("change", group.change(), JsonRenderer::change)
        .object("plan", group.plan(), (plan, out) -> plan(plan, group, cluster, out))
        .object("gate", group.gate(), JsonRenderer::gate)
        .text("operation", group.action().map(Words::id))
        .object(
            "apply",
            group.apply(),
            (method, out) ->
                out.text("mode", Words.id(method.mode()))
                    .text("fieldManager", method.fieldManager())
                    .text("tool", method.tool().map(Tool::id)))
        .tree("baseline", group.baseline().map(SavedPlans::toJson))
        .object("watch", group.watch(), JsonRenderer::watch);
  }

  private static void watch(PlanTimeline watch, Json json) throws IOException {
    PlanProgress progress = watch.progress();
    List<WatchStep> steps = progress.plan().steps();
    json.text("outcome", Words.id(watch.outcome()))
        .text("detail", new WatchWords(watch).detail())
        .text("activeSite", progress.activeSite())
        .objects(
            "steps",
            IntStream.range(0, steps.size()).boxed().toList(),
            (index, out) ->
                out.text("action", Words.id(steps.get(index).action()))
                    .text("site", steps.get(index).site())
                    .text("state", Words.id(progress.states().get(index))));
  }

  private static void unchecked(Unchecked entry, Json json) throws IOException {
    json.text("id", entry.id()).text("reason", entry.reason());
  }

  private static void finding(PlacedFinding entry, Json json) throws IOException {
    Finding finding = entry.finding();
    json.text("id", finding.rule().id())
        .text("severity", finding.severity().id())
        .text("message", finding.message())
        .text("field", finding.field().toString())
        .number("line", entry.line())
        .text("remedy", finding.remedy())
        .texts("next", finding.next());
  }

  private static void change(Change change, Json json) throws IOException {
    json.text("class", change.worst().map(ChangeClass::id))
        .objects(
            "fields",
            change.fields(),
            (field, out) ->
                out.text("field", field.path().toString())
                    .text("class", field.cost().changeClass().id())
                    .text("reason", field.cost().reason())
                    .text("remedy", field.cost().remedy())
                    .tree("from", field.from())
                    .tree("to", field.to()));
  }

  private static void plan(Plan plan, GroupResult group, Optional<ClusterOrigin> cluster, Json json)
      throws IOException {
    json.text("strategy", plan.strategy().name())
        .text("activeSite", plan.activeSite())
        .text("activeSiteSource", plan.observed() ? "status" : "declaration-order")
        .objects(
            "steps",
            plan.steps(),
            (step, out) ->
                out.text("action", step.isPromotion() ? "promote" : "restart")
                    .text("site", step.site()))
        .text("activeSiteAfter", plan.activeSiteAfter())
        .object(
            "image",
            plan.images(),
            (move, out) ->
                out.text("from", move.from().toString()).text("to", move.to().toString()))
        .texts("commands", ReportWords.commands(group, cluster))
        .objects(
            "skipped",
            plan.skipped(),
            (skipped, out) ->
                out.text("site", skipped.site()).text("reason", FaultWords.predicate(skipped)))
        .objects(
            "blockers",
            plan.blockers(),
            (blocker, out) ->
                out.text("id", Words.id(blocker.id()))
                    .text("detail", BlockerWords.detail(blocker, plan)))
        .object(
            "evictions",
            plan.evictions(),
            (evictions, out) ->
                out.texts("nodes", evictions.nodes())
                    .texts("pods", evictions.podNames())
                    .texts("budgets", evictions.budgetNames()))
        .texts("alerts", plan.alertNames())
        .texts("expectations", new PlanWords(plan).expectations())
        .text("rollback", ReportWords.rollback(group));
  }

  private static void gate(Gate gate, Json json) throws IOException {
    json.flag("open", gate.isOpen())
        .text("changeDigest", gate.changeDigest())
        .text("decidedAt", gate.decidedAt().truncatedTo(ChronoUnit.SECONDS).toString())
        .text("brprepVersion", Version.NUMBER)
        .objects(
            "conditions",
            gate.conditions(),
            (condition, out) ->
                out.text("id", Words.id(condition.id()))
                    .text("state", Words.id(condition.answer().state()))
                    .text("detail", condition.detail()));
  }
}
