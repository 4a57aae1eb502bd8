package io.brprep.internal.assess.result;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several groups in one run: against each other, deleted, with only what is new, and gated. */
class GroupSetTest {
  private static final Sample A = named("a", 1);
  private static final Sample B = named("b", 2);
  private static final Sample TWIN = B.with("spec.dns.hostname", "a.example.com");

  private final Command command;

  GroupSetTest(@TempDir Path folder) {
    command = Command.in(folder);
  }

  private static Sample named(String name, int network) {
    return Sample.good(Generation.V1_8)
        .with("metadata.name", name)
        .with("spec.dns.hostname", name + ".example.com")
        .with("spec.sites.0.loadBalancerIP", "10.0." + network + ".1")
        .with("spec.sites.1.loadBalancerIP", "10.0." + network + ".2")
        .with("spec.backup.profiles.0.storage.s3.prefix", name);
  }

  private String file(String name, Sample... groups) {
    return command.save(name, Stream.of(groups).map(Sample::toString).collect(joining("\n")));
  }

  /** Each group as its name and the ids in one of its lists. */
  private List<String> ids(String list, String... arguments) {
    return groups(arguments)
        .valueStream()
        .map(
            group ->
                group.get("name").asText()
                    + group
                        .get(list)
                        .valueStream()
                        .map(each -> " " + each.get("id").asText())
                        .collect(joining()))
        .toList();
  }

  private JsonNode groups(String... arguments) {
    return command
        .run(Stream.concat(Stream.of(arguments), Stream.of("-o", "json")).toList())
        .json()
        .get("groups");
  }

  @Test
  void groupsAreCheckedAgainstEachOther() {
    Sample copy = A.with("metadata.name", "b").with("spec.updateStrategy.type", "Recreate");
    Sample excused = TWIN.with("metadata.annotations", "{brprep/ignore: hostname-shared}");

    assertThat(ids("findings", file("apart.json", A, B))).containsExactly("a", "b");
    assertThat(ids("findings", file("a.json", A), file("b.json", copy)).get(1))
        .isEqualTo("b recreate hostname-shared address-shared address-shared archive-shared");
    assertThat(ids("suppressed", file("excused.json", A, excused)))
        .containsExactly("a", "b hostname-shared");
  }

  @Test
  void aFindingAmongGroupsHasItsLine() {
    JsonNode finding = groups(file("a.json", A), file("b.json", TWIN)).at("/1/findings/0");

    assertThat(TWIN.toString().lines().toList().get(finding.get("line").asInt() - 1))
        .contains("a.example.com");
    assertThat(finding.get("message").asText()).endsWith("also used by ledger-db/a");
  }

  @Test
  void aGroupIsDefinedTwiceInOneFileOrFolderOnly() {
    file("db/1.json", A);
    file("db/2.json", A);
    file("db/staging/1.json", A);
    Sample generated = A.without("metadata.name").with("metadata.generateName", "a");

    assertThat(ids("findings", "db")).containsExactly("a", "a defined-twice", "a");
    assertThat(command.run("db").out()).contains("ledger-db/a is also defined at db/1.json:5;");
    assertThat(ids("findings", file("both.json", A, A))).containsExactly("a", "a defined-twice");
    assertThat(ids("findings", "db/1.json", "db/1.json", "db/2.json")).containsOnly("a");
    assertThat(ids("findings", file("generated.json", generated, generated))).containsOnly("a");
  }

  @Test
  void aStoredGroupThatTheInputLacksIsCountedOrDeleted() {
    String old = file("old.json", TWIN, A);
    String now = file("new.json", A);

    assertThat(command.run(now, "--from", old).out())
        .containsPattern("\nsummary: .*1 stored .*--prune");
    assertThat(groups(now, "--from", old, "--prune"))
        .extracting(
            group ->
                group.get("operation").asText()
                    + " "
                    + group.at("/change/class").asText()
                    + " "
                    + group.get("findings"))
        .containsExactly("update null []", "delete destructive []");
    assertThat(command.run(now, "--from", old, "--prune", "--fail-on", "destructive").exitCode())
        .isEqualTo(3);
    assertThat(command.run(now, "--prune").err()).contains("--prune needs --from");
  }

  @Test
  void withPruneEitherSideMayBeEmptyButNotBoth() {
    String none = file("none.yaml");
    String one = file("one.json", A);

    assertThat(groups(one, "--from", none, "--prune").at("/0/operation").asText())
        .isEqualTo("create");
    assertThat(groups(none, "--from", one, "--prune").at("/0/operation").asText())
        .isEqualTo("delete");
    assertThat(command.run(none, "--from", none, "--prune").exitCode()).isEqualTo(2);
    assertThat(command.run(one, "--from", none).exitCode()).isEqualTo(2);
  }

  @Test
  void aGroupInAFileThatCannotBeReadIsNotDeleted() {
    String broken = command.save("b.json", B.toString().substring(0, 200));

    assertThat(
            ids("findings", file("a.json", A), broken, "--from", file("old.json", A, B), "--prune"))
        .containsExactly("a");
  }

  @Test
  void onlyWhatTheChangeBringsCounts() {
    Sample unsafe = A.with("spec.sites.1.mysqlConf", "{sync_binlog: '0'}");
    JsonNode first = unsafe.tree().at("/spec/sites/0");
    JsonNode second = unsafe.tree().at("/spec/sites/1");
    Sample reordered = unsafe.with("spec.sites.0", second).with("spec.sites.1", first);
    Sample moved = A.with("spec.sites.0.mysqlConf", "{sync_binlog: '0'}");
    String old = file("old.json", unsafe, TWIN);

    assertThat(ids("findings", file("new.json", reordered, TWIN), "--from", old, "--new-only"))
        .containsExactly("a", "b");
    assertThat(ids("suppressed", "new.json", "--from", old, "--new-only"))
        .containsExactly("a mysqlconf-not-durable hostname-shared", "b hostname-shared");
    assertThat(ids("findings", file("new.json", moved), "--from", old, "--new-only"))
        .containsExactly("a mysqlconf-not-durable");
    assertThat(ids("findings", old, "--from", file("apart.json", unsafe, B), "--new-only"))
        .containsExactly("a hostname-shared", "b hostname-shared");
  }

  @Test
  void aRejectAndARunWithNothingToCompareAreNeverExcused() {
    String refused = file("refused.json", A.with("spec.typo", "1"));
    String floating = file("floating.json", A.with("spec.image", "mysql:latest"));

    assertThat(command.run(refused, "--from", refused, "--new-only").out()).contains("REJECT");
    assertThat(command.run(floating, "--new-only").out()).contains("WARN spec.image");
  }

  @Test
  void anUnchangedGroupIsLeftOutOfWhatPeopleRead() {
    command.save(".brprep.yaml", "new-only: true");
    String old = file("old.json", A, B);
    String now = file("new.json", A.with("spec.dns.ttlSeconds", "15"), B);

    for (String format : List.of("text", "wide", "table", "markdown")) {
      assertThat(command.run(now, "--from", old, "-o", format).out())
          .containsPattern("ledger-db(/| +)a\\b")
          .doesNotContainPattern("ledger-db(/| +)b\\b")
          .contains("1 unchanged and not shown");
    }
    assertThat(groups(now, "--from", old)).hasSize(2);
    assertThat(command.run(now, "--from", old, "--new-only=false").out()).contains("ledger-db/b");
    assertThat(command.run(file("a.json", A), "--from", "a.json").out()).startsWith("summary: ");
  }

  @Test
  void theGateIsForTheOneGroupThatChanges() {
    String old = file("old.json", A, B);
    String now = file("new.json", A, TWIN);

    JsonNode groups = groups(now, "--from", old, "--gate");

    assertThat(groups.at("/0/gate").isNull()).isTrue();
    assertThat(groups.at("/1/gate/conditions/1/state").asText())
        .as("preflight")
        .isEqualTo("failed");
    assertThat(command.run(now, "--from", old, "--evidence-template").out())
        .contains(groups.at("/1/gate/changeDigest").asText());
    assertThat(command.run(old, "--from", old, "--gate").err()).contains("none changes");
    assertThat(command.run(old, "--target-image", "9.7.9", "--gate").err())
        .contains("2 change: ledger-db/a, ledger-db/b");
  }

  @Test
  void wideSaysWhichGenerationAndWhy() {
    String stray =
        file("stray.json", Sample.good(Generation.V1_6).with("spec.sites.0.serverID", "1"));

    assertThat(command.run(stray, "-o", "wide").out())
        .containsPattern("\ngeneration: 1.6 \\(.* \\d+ are only in 1.6 and 1 only in 1.8\\)\n");
    assertThat(command.run(stray, "-o", "wide", "--operator-version", "1.7").lines())
        .contains("generation: 1.8 (--operator-version 1.7)");
  }

  @Test
  void aPatchThatOnlyTheOldTreeHasIsASkipThatClosesTheGate() {
    file("old/a.json", A);
    file("new/a.json", A);
    command.save("old/kustomization.yaml", "patches: [{patch: text}]");

    assertThat(command.run("new/", "--from", "old/", "--gate").lines())
        .anyMatch(line -> line.startsWith("SKIP kustomize"))
        .anyMatch(line -> line.startsWith("  preflight: unknown; could not check kustomize"));
  }

  @Test
  void aNamesakeHidesNoChangedSecret() {
    for (String side : List.of("old", "new")) {
      file(side + "/a.json", A);
      command.save(side + "/prod/secret.yaml", secret("password: " + side));
      command.save(side + "/staging/secret.yaml", secret("password: same"));
    }

    assertThat(command.run("new/", "--from", "old/").lines())
        .doesNotContain("no change")
        .anyMatch(line -> line.contains("one of its several definitions has changed"));
  }

  @Test
  void aSecretThatWasWrongBeforeIsNothingNew() {
    for (String side : List.of("old", "new")) {
      file(side + "/a.json", A);
      command.save(side + "/secret.yaml", secret("pasword: same"));
    }

    assertThat(ids("suppressed", "new/", "--from", "old/", "--new-only"))
        .containsExactly("a secret-key-missing");
  }

  private static String secret(String entry) {
    return """
    apiVersion: v1
    kind: Secret
    metadata: {name: ledger-app, namespace: ledger-db}
    stringData: {username: app, %s}
    """
        .formatted(entry);
  }
}
