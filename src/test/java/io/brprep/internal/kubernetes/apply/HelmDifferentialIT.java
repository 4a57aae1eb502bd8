package io.brprep.internal.kubernetes.apply;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import io.brprep.internal.bloodraven.admission.Bundled;
import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.Consequences;
import io.brprep.internal.bloodraven.group.decode.Groups;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.schema.Defaults;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.testing.Definitions;
import io.brprep.testing.HelmBinaries;
import io.brprep.testing.Sample;
import io.brprep.testing.TestCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Takes groups through histories that mix the real Helm 3 and 4 with other tools and hand edits.
 * kubectl sends what Argo CD and Flux send. Before each delivery brprep predicts the result twice:
 * with the tool named, and from the signs alone if the tool has left any. {@code -Dhelm.batches=N}
 * runs N times as many.
 */
class HelmDifferentialIT {
  private static final int BATCHES = Integer.getInteger("helm.batches", 1);
  private static final int GROUPS_PER_HISTORY = 12;
  private static final List<String> HISTORIES =
      List.of(
          "HELM3 HAND HELM3 HAND HELM3",
          "HELM4 HAND HELM4 HAND HELM4",
          "KUBECTL HELM3 HELM3 HAND HELM3",
          "HELM3 KUBECTL HELM3 HELM4 HELM4",
          "KUBECTL HELM4 HELM4 KUBECTL HELM4",
          "FLUX ARGOCD ARGOCD HELM3 HELM3",
          "HELM3 HELM3 ARGOCD HAND ARGOCD",
          "HELM4 HELM4 ARGOCD ARGOCD ARGOCD");
  private static final String HAND = "HAND";

  /** How a prediction compares with what happened. */
  private enum Grade {
    EXACT,
    /** It has a SKIP, and is no milder than what happened. */
    HEDGED,
    /** It has a SKIP, and the refusal that another tool with signs would meet. */
    HEDGED_REFUSAL,
    /** Helm 3's last manifest has a field that somebody removed, which leaves no trace. */
    REMOVED_UNSEEN,
    /** Helm 3's last manifest has a field that somebody else set, and the chart now drops it. */
    DROPPED_UNSEEN,
    WRONG
  }

  /** Groups that the same tools write in the same order, each with edits of its own. */
  private static final class History {
    final Generation generation;
    final String namespace;
    final List<String> writers;
    final TeamEdits edits;
    final Map<String, JsonNode> files = new TreeMap<>();
    final SetMultimap<String, Tool> deliveredBy = HashMultimap.create();
    Map<String, JsonNode> lastRelease = Map.of();

    History(Generation generation, int seed, String writers) {
      this.generation = generation;
      this.namespace = "helm-" + seed;
      this.writers = Splitter.on(' ').splitToList(writers);
      this.edits = new TeamEdits(generation, new Random(seed * 7919L));
      for (int i = 0; i < GROUPS_PER_HISTORY; i++) {
        Sample file =
            Sample.good(generation)
                .with("apiVersion", apiVersion(generation))
                .with("metadata", "{name: g%s, namespace: %s}".formatted(i, namespace));
        files.put("g" + i, edits.edited(file.tree(), 6));
      }
    }

    String groups() {
      return "/apis/%s/namespaces/%s/%s"
          .formatted(apiVersion(generation), namespace, GroupKind.PLURAL);
    }
  }

  @TempDir private Path folder;
  private final TestCluster cluster = TestCluster.shared();
  private final Map<String, Map<Grade, Integer>> grades = new TreeMap<>();
  private final List<String> wrong = new ArrayList<>();
  private int conflicts;

  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS) // for a scaled run; each call has its own limit
  void predictsWhatEachToolStoresOrSaysThatItCannot() throws Exception {
    for (Generation generation : Generation.values()) {
      ObjectNode crd = Definitions.crd(generation);
      crd.withObject("/metadata").put("name", GroupKind.PLURAL + "." + apiGroup(generation));
      crd.withObject("/spec").put("group", apiGroup(generation));
      crd.withObject("/spec/names").remove("shortNames");
      cluster.install(crd);
    }
    for (int batch = 0; batch < BATCHES; batch++) {
      List<History> histories = new ArrayList<>();
      for (int i = 0; i < HISTORIES.size(); i++) {
        Generation generation = (batch + i) % 2 == 0 ? Generation.V1_8 : Generation.V1_6;
        var history = new History(generation, batch * HISTORIES.size() + i, HISTORIES.get(i));
        cluster.create("/api/v1/namespaces", Map.of("metadata", Map.of("name", history.namespace)));
        histories.add(history);
      }
      for (int round = 0; round < histories.get(0).writers.size(); round++) {
        for (History history : histories) {
          write(history, round);
        }
        // The server records times in seconds, and they say which tool wrote last.
        Thread.sleep(1000);
      }
      histories.forEach(each -> cluster.call("DELETE", each.groups(), null, "application/json"));
    }

    System.out.println("Deliveries: " + grades + ", with " + conflicts + " conflicts");
    assertThat(wrong).isEmpty();
    assertThat(conflicts).isPositive();
    Map<Grade, Integer> named = grades.getOrDefault("named", Map.of());
    assertThat(named.get(Grade.EXACT)).isGreaterThan(3 * named.getOrDefault(Grade.HEDGED, 0));
  }

  private void write(History history, int round) throws Exception {
    Map<String, JsonNode> before = stored(history);
    String writer = history.writers.get(round);
    if (writer.equals(HAND)) {
      before.forEach(
          (name, group) ->
              cluster.call(
                  "PUT",
                  history.groups() + "/" + name + "?fieldManager=kubectl-edit",
                  history.edits.edited(group, 3),
                  "application/json"));
      return;
    }
    Tool tool = Tool.valueOf(writer);
    history.files.replaceAll((name, file) -> history.edits.edited(file, 2));
    String errors = deliver(history, tool);
    Map<String, JsonNode> after = stored(history);
    assertThat(after).as(errors).hasSize(GROUPS_PER_HISTORY);
    before.forEach(
        (name, old) -> {
          boolean refused = isNamedIn(errors, name);
          conflicts += refused ? 1 : 0;
          var step =
              new Delivered(
                  history,
                  round,
                  name,
                  old,
                  refused ? Optional.empty() : Optional.of(after.get(name)));
          record("named", step, new ApplyFlags.By(tool));
          if (history.deliveredBy.containsEntry(name, tool)) {
            record("by signs", step, new ApplyFlags.Unstated());
          }
        });
    after.keySet().stream()
        .filter(name -> !isNamedIn(errors, name))
        .forEach(name -> history.deliveredBy.put(name, tool));
    if (tool == Tool.HELM3 || tool == Tool.HELM4) {
      history.lastRelease = Map.copyOf(history.files);
    }
  }

  private static boolean isNamedIn(String errors, String group) {
    return errors.contains("/" + group + " ");
  }

  /**
   * One delivery of one group.
   *
   * @param after empty if it was refused
   */
  private record Delivered(
      History history, int round, String name, JsonNode before, Optional<JsonNode> after) {
    JsonNode file() {
      return Objects.requireNonNull(history.files.get(name));
    }

    Schema schema() {
      return Bundled.schema(history.generation);
    }

    Consequences consequencesOf(JsonNode proposal) {
      return Consequences.of(
          Change.between(side(before), side(proposal)), side(before), side(proposal));
    }

    private Change.Side side(JsonNode group) {
      JsonNode tree = Defaults.apply(schema(), group);
      var id = new ObjectId(history.namespace, name);
      return new Change.Side(
          tree, Groups.from(id, history.generation.release(), tree, MissingNode.getInstance()));
    }

    Shaped shaped(JsonNode group) {
      return ObjectSchema.shaped(schema(), group);
    }
  }

  private void record(String how, Delivered step, ApplyFlags flags) {
    var target =
        new Target(
            step.schema(), List.of("spec"), Optional.of(step.before()), true, (old, next) -> true);
    Applied predicted =
        Apply.of(
            step.file(), target, flags, new Scale<>(step::consequencesOf, Consequences.GRAVITY));
    Grade grade = grade(step, predicted, flags);
    grades.computeIfAbsent(how, unused -> new TreeMap<>()).merge(grade, 1, Integer::sum);
    if (grade == Grade.WRONG) {
      wrong.add(
          "%n%s/%s %s, %s%n  real: %s%n  brprep: %s %s %s"
              .formatted(
                  step.history().namespace,
                  step.name(),
                  step.history().writers.subList(0, step.round() + 1),
                  how,
                  step.after().map(after -> step.consequencesOf(after).edits()),
                  step.consequencesOf(predicted.object()).edits(),
                  predicted.refusals(),
                  predicted.gap()));
    }
  }

  private static Grade grade(Delivered step, Applied predicted, ApplyFlags flags) {
    boolean skips = predicted.gap().filter(gap -> gap.cause().isSkip()).isPresent();
    if (predicted.refusals().isEmpty() != step.after().isPresent()) {
      boolean harsher = step.after().isPresent();
      return harsher && skips && flags instanceof ApplyFlags.Unstated
          ? Grade.HEDGED_REFUSAL
          : Grade.WRONG;
    }
    if (step.after().isEmpty()) {
      return skips ? Grade.HEDGED : Grade.EXACT;
    }
    Consequences real = step.consequencesOf(step.after().get());
    Consequences planned = step.consequencesOf(predicted.object());
    if (skips
        ? Consequences.GRAVITY.compare(planned, real) >= 0
        : planned.edits().equals(real.edits())) {
      return skips ? Grade.HEDGED : Grade.EXACT;
    }
    boolean milder = Consequences.GRAVITY.compare(planned, real) < 0;
    return milder ? Grade.WRONG : unseen(step);
  }

  /** What only the release's Secret could have told, which this test knows and brprep does not. */
  private static Grade unseen(Delivered step) {
    JsonNode release = step.history().lastRelease.get(step.name());
    List<Manager> managers = ManagedFields.ifReadable(step.before());
    if (release == null
        || !step.history().writers.get(step.round()).startsWith("HELM")
        || managers.stream().noneMatch(manager -> manager.isUpdater("helm"))) {
      return Grade.WRONG;
    }
    Shaped last = step.shaped(release);
    if (!Fields.removed(last, step.shaped(step.before())).below("spec").isEmpty()) {
      return Grade.REMOVED_UNSEEN;
    }
    FieldSet helms = new Owned(last, managers).fieldsOf(manager -> manager.name().equals("helm"));
    return Fields.removed(last, step.shaped(step.file())).minus(helms).isEmpty()
        ? Grade.WRONG
        : Grade.DROPPED_UNSEEN;
  }

  /** Writes all groups of a history in one call, and gives its errors. */
  private String deliver(History history, Tool tool) throws Exception {
    Path chart = folder.resolve(history.namespace);
    Path manifests = Files.createDirectories(chart.resolve("templates")).resolve("groups.yaml");
    Files.writeString(chart.resolve("Chart.yaml"), "{apiVersion: v2, name: db, version: 1.0.0}");
    Files.write(manifests, history.files.values().stream().map(file -> "---\n" + file).toList());
    String upgrade = "upgrade --install --take-ownership db";
    String apply = "apply --cache-dir=cache --validate=false";
    Path kubectl = TestCluster.kubectl();
    return switch (tool) {
      case HELM3 -> run(history, HelmBinaries.helm3(), upgrade, chart);
      case HELM4 -> run(history, HelmBinaries.helm4(), upgrade, chart);
      case KUBECTL -> run(history, kubectl, apply + " -f", manifests);
      case ARGOCD ->
          run(history, kubectl, apply + " --field-manager=argocd-controller -f", manifests);
      case FLUX ->
          run(
              history,
              kubectl,
              apply + " --server-side --force-conflicts --field-manager=kustomize-controller -f",
              manifests);
      case TERRAFORM -> throw new IllegalArgumentException("no history has Terraform");
    };
  }

  private String run(History history, Path program, String words, Path input) throws Exception {
    List<String> command = new ArrayList<>(List.of(program.toString()));
    command.addAll(Splitter.on(' ').splitToList(words));
    command.add(input.toString());
    command.add("--namespace=" + history.namespace);
    command.add("--kubeconfig=" + cluster.kubeconfig(TestCluster.ADMIN));
    Path errors = folder.resolve("errors");
    var builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(errors.toFile());
    builder.environment().clear();
    builder.environment().put("HOME", folder.toString());
    Process process = builder.start();
    if (!process.waitFor(5, TimeUnit.MINUTES)) {
      process.destroyForcibly();
      throw new AssertionError("it did not end: " + command);
    }
    String text = Files.readString(errors);
    if (process.exitValue() != 0) {
      assertThat(text).contains("conflict");
    }
    return process.exitValue() == 0 ? "" : text;
  }

  private Map<String, JsonNode> stored(History history) {
    return cluster
        .get(history.groups())
        .body()
        .path("items")
        .valueStream()
        .map(group -> Defaults.apply(Schema.ANYTHING, group))
        .collect(
            toMap(
                group -> group.at("/metadata/name").asText(),
                group -> group,
                (first, twin) -> first,
                TreeMap::new));
  }

  private static String apiGroup(Generation generation) {
    return "v" + generation.label() + ".helm.test";
  }

  private static String apiVersion(Generation generation) {
    String own = Sample.good(generation).tree().path("apiVersion").asText();
    return apiGroup(generation) + "/" + GroupKind.versionIn(own);
  }
}
