package io.brprep.internal.source.recording;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.testing.Command;
import io.brprep.testing.PlayedOperator;
import io.brprep.testing.Sample;
import io.brprep.testing.Tenant;
import io.brprep.testing.TestCluster;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code --record} and {@code --replay} as a user runs them, on a real API server. */
@Timeout(120)
class RecordingIT {
  private static final String FILE = "prod.json";
  private static final String SECRET_SETTING =
      "{mysqlConf: {loose-ldap_bind_pwd: %s}}".formatted(Tenant.SECRET_VALUE);

  private final Tenant tenant = new Tenant(good -> good);
  private final PlayedOperator operator = new PlayedOperator(tenant);
  private final Command offline;
  private final Command live;

  RecordingIT(@TempDir Path folder) {
    offline = Command.in(folder);
    live =
        offline.withEnvironment(
            Map.of("KUBECONFIG", Tenant.cluster().kubeconfig(TestCluster.ADMIN).toString()));
    tenant.addPod("web", "pdx");
    tenant.addVerifiedBackup();
  }

  private Command.Result run(Command command, String line) {
    return command.run(("-n " + tenant.namespace() + " " + line).split(" "));
  }

  @Test
  void aPlainRecordingAnswersOtherQuestionsAsTheClusterDoes() throws IOException {
    offline.save("edit.json", tenant.manifest().with("spec.sites.0.resources.limits.cpu", "9"));
    assertThat(run(live, "ledger --record " + FILE).exitCode()).isZero();

    for (String question :
        List.of(
            "ledger",
            "--all",
            "ledger --target-image 9.7.2",
            "edit.json --live",
            "ledger --what-if failover=iad",
            "ledger --what-if drain=" + tenant.node("pdx"))) {
      Command.Result replayed = run(offline, question + " -o wide --replay " + FILE);
      assertThat(replayed.out()).containsPattern("\ncontext: .*\nrecorded: 2.*Z\n");
      assertThat(replayed.out().replaceAll("recorded: .*\n", ""))
          .as(question)
          .isEqualTo(run(live, question + " -o wide").out());
    }
    Path file = offline.directory().resolve(FILE);
    assertThat(file).content().doesNotContain(Tenant.SECRET_VALUE, "BEGIN ");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    RecordingSchema.assertFits(file);
  }

  @Test
  void evidenceFitsTheReplayOfAGroupWithAMaskedValueWhoseDigestIsNotRecorded() {
    operator.store(SECRET_SETTING);
    String change = "ledger --target-image 9.7.2 ";
    String template = run(live, change + "--evidence-template").out();
    String digest = Sample.yaml(template).get("change").asText();
    String evidence =
        "{change: '%s', rollback: {testedAt: '%s'}}"
            .formatted(digest, Instant.now().minusSeconds(60));
    String gate = "--gate -o json --evidence " + offline.save("evidence.yaml", evidence);

    JsonNode conditions = conditions(run(live, change + gate + " --record " + FILE));

    assertThat(conditions.at("/5/state").asText()).isEqualTo("met");
    assertThat(conditions(run(offline, change + gate + " --replay " + FILE))).isEqualTo(conditions);
    assertThat(
            conditions(run(offline, "ledger --target-image 9.7.3 " + gate + " --replay " + FILE))
                .at("/5/state")
                .asText())
        .isEqualTo("failed");
    assertThat(offline.directory().resolve(FILE))
        .content()
        .doesNotContain(digest, Tenant.SECRET_VALUE);
  }

  private static JsonNode conditions(Command.Result result) {
    return result.json().at("/groups/0/gate/conditions");
  }

  @Test
  void aSavedPlanFitsItsReplayLikewise() {
    operator.store(SECRET_SETTING);
    Command.Result plan = run(live, "ledger --target-image 9.7.2 -o json");
    String call = "--watch --plan " + offline.save("plan.json", plan.out());
    operator.store("{image: 'mysql:9.7.2'}");
    operator.roll();

    assertThat(run(live, call + " --record " + FILE).out()).contains("watch: finished");

    assertThat(run(offline, call + " --replay " + FILE).out()).contains("watch: finished");
    assertThat(offline.directory().resolve(FILE))
        .content()
        .doesNotContain(plan.json().at("/groups/0/baseline/specDigest").asText());
  }

  @Test
  void anInterruptedWatchIsSavedAsFarAsItCame() throws IOException {
    String call = "ledger --target-image 9.7.2 --watch";
    Process watch =
        live.start(
            List.of(("-n " + tenant.namespace() + " " + call + " --record " + FILE).split(" ")));
    try (BufferedReader out = watch.inputReader(StandardCharsets.UTF_8)) {
      assertThat(out.lines().anyMatch(line -> line.startsWith("watch: "))).isTrue();
      operator.store("{image: 'mysql:9.7.2'}");
      operator.restart("iad");
      assertThat(out.lines().anyMatch(line -> line.contains("restart iad: done"))).isTrue();
      watch.toHandle().destroy();
      assertThat(watch.onExit().join().exitValue()).isGreaterThan(128);
    } finally {
      watch.destroyForcibly();
    }

    assertThat(run(offline, call + " --replay " + FILE).out())
        .contains("restart iad: done", "the recording ends here", "watch: timed-out");
    assertThat(offline.directory()).isDirectoryNotContaining("glob:**.tmp");
  }

  @Test
  void aRunThatJudgesNoGroupLeavesTheOldRecording() {
    offline.save(FILE, "last night's");

    assertThat(run(live, "ledgr --record " + FILE).exitCode()).isEqualTo(2);
    assertThat(offline.directory().resolve(FILE)).hasContent("last night's");
    assertThat(run(live, "ledger --record absent/" + FILE).err())
        .contains("cannot write the recording");
  }

  @Test
  void aWatchThatDeviatesAsksForItsRecordingAndReplaysSo() throws Exception {
    String plan = offline.save("plan.json", run(live, "ledger --target-image 9.7.2 -o json").out());
    operator.deleteGroup();
    String call = "--watch --plan " + plan;

    Command.Result watched = run(live, call + " --record " + FILE);
    Command.Result replayed = run(offline, call + " --replay " + FILE);

    assertThat(watched.err()).contains("a recording would help", FILE);
    assertThat(replayed.out()).as(replayed.err()).contains("watch: deviated");
    assertThat(replayed.err()).doesNotContain("would help");
  }

  @Test
  void aWatchReplaysToItsOutcomeAndNoFurther() throws Exception {
    String call = "ledger --target-image 9.7.2 --watch -o json ";
    assertThat(run(live, call + "--timeout 1s --record early.json").exitCode()).isEqualTo(3);
    assertThat(
            run(offline, call + "--replay early.json")
                .json()
                .at("/groups/0/watch/outcome")
                .asText())
        .isEqualTo("timed-out");

    Process watch =
        live.start(
            List.of(
                ("-n "
                        + tenant.namespace()
                        + " "
                        + call.replace("json", "text")
                        + "--record "
                        + FILE)
                    .split(" ")));
    try (BufferedReader lines = watch.inputReader(StandardCharsets.UTF_8)) {
      assertThat(lines.lines().anyMatch(line -> line.startsWith("watch: "))).isTrue();
      operator.store("{image: 'mysql:9.7.2'}");
      operator.roll();
      assertThat(watch.waitFor()).isZero();
    } finally {
      watch.destroy();
    }

    Command.Result replayed = run(offline, call + "--replay " + FILE);
    assertThat(replayed.json().at("/groups/0/watch/outcome").asText()).isEqualTo("finished");
    RecordingSchema.assertFits(offline.directory().resolve(FILE));
  }
}
