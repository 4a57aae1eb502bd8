package io.brprep.internal.kubernetes.apply;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.admission.Admission;
import io.brprep.internal.bloodraven.admission.Bundled;
import io.brprep.internal.bloodraven.admission.crd.SuppliedDefinition;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.schema.Defaults;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.testing.Definitions;
import io.brprep.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Takes groups through random histories with the real kubectl. Before each apply brprep predicts
 * whether it is admitted, which managers conflict, and what is stored. {@code -Dapply.batches=N}
 * runs N times as many.
 */
class KubectlDifferentialIT {
  private static final int BATCHES = Integer.getInteger("apply.batches", 1);
  private static final int GROUPS_PER_BATCH = 60;
  private static final int WRITES_PER_GROUP = 6;
  private static final Pattern CONFLICT = Pattern.compile("conflicts? with \"([^\"]+)\"");

  /** A way to write a group. Those with flags are the applies that brprep predicts. */
  private enum Write {
    CREATE(Optional.empty(), "create"),
    PATCH(Optional.empty()),
    CLIENT_SIDE(Optional.of(new ApplyFlags.ClientSide()), "apply"),
    SERVER_SIDE("kubectl", false),
    SERVER_SIDE_FORCED("kubectl", true),
    GITOPS("gitops", false),
    GITOPS_FORCED("gitops", true),
    SECOND_TOOL("second-tool", true);

    @SuppressWarnings("ImmutableEnumChecker")
    private final Optional<ApplyFlags> flags;

    private final String command;

    Write(Optional<ApplyFlags> flags, String... command) {
      this.flags = flags;
      this.command = String.join(" ", command);
    }

    Write(String manager, boolean force) {
      this(
          Optional.of(new ApplyFlags.ServerSide(manager, force)),
          "apply --server-side --field-manager=" + manager + " --force-conflicts=" + force);
    }
  }

  /** One group, the file that its team keeps, and what has happened to it. */
  private static final class History {
    final String name;
    final Random random;
    final RandomFiles files;
    final List<Write> writes = new ArrayList<>();
    ObjectNode kept;
    ObjectNode sent;

    History(Generation generation, int seed, String apiGroup) {
      name = "seed-" + seed;
      random = new Random(seed * 7919L);
      files = new RandomFiles(generation, random);
      kept = files.first();
      String version = GroupKind.versionIn(kept.path("apiVersion").asText());
      kept.put("apiVersion", apiGroup + "/" + version);
      kept.withObjectProperty("metadata").put("name", name).put("namespace", "default");
      sent = kept;
    }

    Write last() {
      return writes.get(writes.size() - 1);
    }

    void chooseNext(Optional<JsonNode> stored) {
      Write[] all = Write.values();
      Write write = all[random.nextInt(all.length)];
      if (stored.isEmpty()) {
        write = write == Write.PATCH || write == Write.SECOND_TOOL ? Write.CLIENT_SIDE : write;
      } else if (write == Write.CREATE) {
        write = Write.PATCH;
      }
      writes.add(write);
      if (write == Write.PATCH) {
        sent = files.edited(stored.orElseThrow().deepCopy());
      } else {
        sent = files.edited(kept);
        if (write == Write.SECOND_TOOL || (stored.isPresent() && random.nextInt(12) == 0)) {
          sent = files.partOf(sent);
        } else if (random.nextInt(4) > 0 && !sent.toString().contains("null")) {
          kept = sent;
        }
      }
    }
  }

  @TempDir private Path folder;
  private final TestCluster cluster = TestCluster.shared();
  private final List<String> disagreements = new ArrayList<>();
  private final Map<String, Integer> outcomes = new TreeMap<>();

  @ParameterizedTest
  @EnumSource(Generation.class)
  @Timeout(value = 2, unit = TimeUnit.HOURS) // for a scaled run; each call has its own limit
  void predictsWhatKubectlStores(Generation generation) throws Exception {
    ObjectNode crd = Definitions.crd(generation);
    var admission = new Admission(SuppliedDefinition.read("the definition", crd));
    String apiGroup = "v" + generation.label() + ".apply.test";
    crd.withObject("/metadata").put("name", GroupKind.PLURAL + "." + apiGroup);
    crd.withObject("/spec").put("group", apiGroup).withObject("/names").remove("shortNames");
    cluster.install(crd);

    for (int batch = 0; batch < BATCHES; batch++) {
      List<History> histories =
          IntStream.range(batch * GROUPS_PER_BATCH, (batch + 1) * GROUPS_PER_BATCH)
              .mapToObj(seed -> new History(generation, seed, apiGroup))
              .toList();
      String groups =
          "/apis/%s/namespaces/default/%s"
              .formatted(histories.get(0).kept.path("apiVersion").asText(), GroupKind.PLURAL);
      for (int round = 0; round < WRITES_PER_GROUP; round++) {
        writeEach(histories, groups, admission);
      }
      cluster.call("DELETE", groups, null, "application/json");
    }

    System.out.println("Applies in " + generation.label() + ": " + outcomes);
    assertThat(disagreements).isEmpty();
    assertThat(outcomes).containsOnlyKeys("stored", "conflict", "refused");
  }

  private void writeEach(List<History> histories, String groups, Admission admission)
      throws Exception {
    Map<String, JsonNode> before = stored(groups);
    histories.forEach(history -> history.chooseNext(Optional.ofNullable(before.get(history.name))));
    Map<History, Optional<String>> errors = new HashMap<>();
    for (var batch : histories.stream().collect(groupingBy(History::last)).entrySet()) {
      if (batch.getKey() == Write.PATCH) {
        for (History history : batch.getValue()) {
          String path = groups + "/" + history.name + "?fieldManager=kubectl-edit";
          cluster.call("PUT", path, history.sent, "application/json");
        }
      } else {
        errors.putAll(kubectl(batch.getKey(), batch.getValue()));
      }
    }
    Map<String, JsonNode> after = stored(groups);
    errors.forEach(
        (history, error) -> {
          if (history.last().flags.isPresent()) {
            Optional<JsonNode> old = Optional.ofNullable(before.get(history.name));
            compare(history, old, Optional.ofNullable(after.get(history.name)), error, admission);
          }
        });
  }

  private void compare(
      History history,
      Optional<JsonNode> before,
      Optional<JsonNode> after,
      Optional<String> error,
      Admission admission) {
    ObjectNode file = history.sent;
    Schema schema = Bundled.schema(admission.definition().generation());
    var target =
        new Target(
            schema,
            List.of("spec"),
            before,
            true,
            (old, next) -> rejections(admission, file, next, Optional.of(old)).isEmpty());
    Applied applied = Apply.of(file, target, history.last().flags.orElseThrow(), Written.UNRANKED);
    List<Finding> refusals = new ArrayList<>(applied.refusals());
    refusals.addAll(rejections(admission, file, applied.object(), before));

    Object expected =
        error
            .<Object>map(text -> matches(CONFLICT, text))
            .orElseGet(() -> content(schema, after.orElseThrow()));
    String conflicts =
        refusals.stream()
            .filter(finding -> finding.rule() == Rule.APPLY_CONFLICT)
            .map(Finding::message)
            .collect(joining());
    Object predicted =
        refusals.isEmpty()
            ? content(schema, applied.object())
            : matches(Pattern.compile("\"([^\"]+)\""), conflicts);
    String outcome =
        error.isEmpty() ? "stored" : expected.equals(Set.of()) ? "refused" : "conflict";
    outcomes.merge(outcome, 1, Integer::sum);
    if (!predicted.equals(expected) || applied.gap().isPresent()) {
      disagreements.add(
          "%n%s %s%n  stored: %s%n  file: %s%n  kubectl: %s %s%n  brprep: %s %s %s"
              .formatted(
                  history.name,
                  history.writes,
                  before,
                  file,
                  expected,
                  error,
                  predicted,
                  refusals,
                  applied.gap()));
    }
  }

  private static List<Finding> rejections(
      Admission admission, JsonNode file, JsonNode object, Optional<JsonNode> stored) {
    return admission
        .judge(new Admission.Request(file, admission.defaulted(object), Fact.known(stored)))
        .rejections();
  }

  /** The spec, the labels and the annotations, without kubectl's own. */
  private static List<Object> content(Schema schema, JsonNode group) {
    JsonNode defaulted = Defaults.apply(schema, group);
    var metadata = Cursor.at(defaulted).field("metadata");
    Map<String, String> annotations = metadata.field("annotations").textMap();
    annotations.remove(ClientSideApply.LAST_APPLIED);
    return List.of(defaulted.path("spec"), metadata.field("labels").textMap(), annotations);
  }

  private static Set<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1)).collect(Collectors.toSet());
  }

  private Map<String, JsonNode> stored(String groups) {
    return cluster
        .get(groups)
        .body()
        .path("items")
        .valueStream()
        .map(group -> Defaults.apply(Schema.ANYTHING, group))
        .collect(Collectors.toMap(group -> group.at("/metadata/name").asText(), group -> group));
  }

  /** Writes the groups in one call, and gives the error of each that was refused. */
  private Map<History, Optional<String>> kubectl(Write write, List<History> histories)
      throws IOException, InterruptedException {
    Path file = folder.resolve("groups.json");
    Files.write(file, histories.stream().map(history -> history.sent.toString()).toList());
    List<String> command = new ArrayList<>(List.of(TestCluster.kubectl().toString()));
    command.addAll(List.of(write.command.split(" ")));
    command.addAll(List.of("--filename=" + file, "--output=name"));
    command.add("--kubeconfig=" + cluster.kubeconfig(TestCluster.ADMIN));
    command.add("--cache-dir=" + folder.resolve("cache"));
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("err").toFile())
            .start();
    if (!process.waitFor(5, TimeUnit.MINUTES)) {
      process.destroyForcibly();
      throw new AssertionError("kubectl did not end: " + command);
    }
    Set<String> written =
        matches(Pattern.compile("/(.+)"), Files.readString(folder.resolve("out")));
    // A conflict does not name its group, but the errors come in the order of the files.
    var errors =
        Pattern.compile("(?m)^(?=Error from server|error: |The \\w+ \"|Apply failed)")
            .splitAsStream(Files.readString(folder.resolve("err")))
            .filter(text -> !text.isBlank() && !text.startsWith("Warning"))
            .iterator();
    Map<History, Optional<String>> results = new HashMap<>();
    for (History history : histories) {
      results.put(
          history, written.contains(history.name) ? Optional.empty() : Optional.of(errors.next()));
    }
    assertThat(errors).as("errors beyond those of the refused groups").isExhausted();
    return results;
  }
}
