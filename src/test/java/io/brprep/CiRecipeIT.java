package io.brprep;

import static com.google.common.collect.MoreCollectors.onlyElement;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.cli.Main;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Documents;
import io.brprep.testing.Command;
import io.brprep.testing.HelmBinaries;
import io.brprep.testing.Manual;
import io.brprep.testing.Sample;
import io.brprep.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the scripts of docs/ci.md, as they stand there, in a real git repository with two branches.
 * The steps that talk to GitHub are not run.
 */
class CiRecipeIT {
  private static final List<String> BLOCKS = Manual.codeBlocksOf(Path.of("docs/ci.md"));
  private static final Sample LEDGER =
      Sample.good(Generation.V1_8).with("spec.image", "mysql:9.7.1");

  private final Path home;
  private final Path checkout;
  private final Command repository;
  private String path;

  private record Result(int exitCode, String output) {}

  CiRecipeIT(@TempDir Path home) throws IOException, InterruptedException {
    this.home = home;
    this.checkout = Files.createDirectory(home.resolve("checkout"));
    this.repository = Command.in(checkout);
    this.path = home.resolve("bin") + ":" + System.getenv("PATH");
    String program =
        Command.executable()
            .map(binary -> "'" + binary + "'")
            .orElse(
                "'%s/bin/java' -XX:TieredStopAtLevel=1 -cp '%s' %s"
                    .formatted(
                        System.getProperty("java.home"),
                        System.getProperty("java.class.path"),
                        Main.class.getName()));
    Command.in(home).save("bin/kubectl-brprep", "#!/bin/sh\nexec " + program + " \"$@\"\n");
    succeed(
        """
        chmod +x ~/bin/kubectl-brprep
        git config --global user.name test
        git config --global user.email test@example.com
        git init --quiet --initial-branch main
        """);
  }

  @Test
  void aFolderFailsOnADeletionAndNotOnAnOldDefect() throws Exception {
    Sample faulty = LEDGER.with("spec.mysqlConf.query_cache_size", "'0'");
    repository.save("databases/ledger.json", faulty);
    repository.save("databases/audit.json", other("audit"));
    repository.save("databases/quiet.json", other("quiet"));
    openPullRequest();
    repository.save("databases/ledger.json", faulty.with("spec.image", "mysql:9"));
    Files.delete(checkout.resolve("databases/audit.json"));

    Result result = check("");

    assertThat(result.exitCode()).as(result.output()).isEqualTo(3);
    assertThat(result.output()).containsPattern("NO-GO: .*destructive").contains("SUPPRESSED");
    assertThat(home.resolve("summary.md"))
        .hasSameTextualContentAs(checkout.resolve("brprep.md"))
        .content()
        .contains("ledger-db/audit", "floating tag")
        .doesNotContain("Change record: ledger-db/quiet");
    assertThat(checkout.resolve("brprep.sarif"))
        .content()
        .contains("\"uri\": \"databases/ledger.json\"");
  }

  @Test
  void anOverlayIsComparedWithItsEarlierSelf() throws Exception {
    path += ":" + TestCluster.kubectl().getParent();
    String overlay =
        """
        resources: [../../shared]
        patches:
        - target: {kind: MysqlFailoverGroup}
          patch: '[{"op": "replace", "path": "/spec/image", "value": "%s"}]'
        """;
    repository.save("shared/ledger.json", LEDGER);
    repository.save("shared/kustomization.yaml", "resources: [ledger.json]");
    repository.save("overlays/prod/kustomization.yaml", overlay.formatted("mysql:9.7.2"));
    openPullRequest();
    repository.save("overlays/prod/kustomization.yaml", overlay.formatted("mysql:9.7.3"));

    Result result = check(recipe("-k overlays/prod"));

    assertThat(result.exitCode()).as(result.output()).isZero();
    assertThat(result.output()).contains("plan: mysql:9.7.2 -> mysql:9.7.3");
  }

  @Test
  void aChartIsRenderedOnBothBranches() throws Exception {
    addChart("mysql:9.7.2");
    openPullRequest();
    addChart("mysql:8.4.6");

    Result result = check(recipe("helm template"));

    assertThat(result.exitCode()).as(result.output()).isEqualTo(3);
    assertThat(result.output()).containsPattern("NO-GO: .*version-downgrade");
  }

  @Test
  void theFirstChartIsACreate() throws Exception {
    openPullRequest();
    addChart("mysql:9.7.2");

    Result result = check(recipe("helm template"));

    assertThat(result.exitCode()).as(result.output()).isZero();
    assertThat(result.output()).contains("\ncreate: ");
  }

  @Test
  void argoCdsForcedReplaceFailsTheCheck() throws Exception {
    repository.save("apps/ledger/group.json", LEDGER.without("metadata.namespace"));
    openPullRequest();
    String options = "{argocd.argoproj.io/sync-options: 'Force=true,Replace=true'}";
    repository.save("apps/ledger/group.json", LEDGER.with("metadata.annotations", options));

    Result result = check(recipe("apps/ledger"));

    assertThat(result.exitCode()).as(result.output()).isEqualTo(3);
    assertThat(result.output()).containsPattern("NO-GO: .*apply-recreates");
  }

  @Test
  void fluxsKustomizationIsRenderedOnBothBranches() throws Exception {
    path += ":" + TestCluster.kubectl().getParent();
    repository.save("clusters/prod/ledger/kustomization.yaml", "resources: [group.json]");
    repository.save("clusters/prod/ledger/group.json", LEDGER);
    openPullRequest();
    repository.save("clusters/prod/ledger/group.json", LEDGER.with("spec.image", "mysql:9.7.2"));

    Result result = check(recipe("--applied-by flux"));

    assertThat(result.exitCode()).as(result.output()).isZero();
    assertThat(result.output()).contains("kustomize-controller", "mysql:9.7.1 -> mysql:9.7.2");
  }

  @Test
  void theHookJudgesWhatIsStaged() throws Exception {
    path += ":" + TestCluster.kubectl().getParent();
    repository.save(".git/hooks/pre-commit", recipe("git checkout-index"));
    repository.save("databases/ledger.json", LEDGER.with("spec.typo", "1"));
    succeed("chmod +x .git/hooks/pre-commit; git add --all");
    repository.save("databases/ledger.json", LEDGER);

    Result refused = run("git commit --message first");

    assertThat(refused.exitCode()).isNotZero();
    assertThat(refused.output()).contains("REJECT spec.typo");
    succeed("git commit --all --message first");
  }

  @Test
  void aPullRequestCannotSoftenThePolicyThatJudgesIt() throws Exception {
    repository.save("databases/ledger.json", LEDGER);
    repository.save("databases/audit.json", other("audit"));
    openPullRequest();
    Files.delete(checkout.resolve("databases/audit.json"));
    repository.save(".brprep.yaml", "exclude: [audit.json]");

    Result result = check("");

    assertThat(result.exitCode()).as(result.output()).isEqualTo(3);
    assertThat(result.output()).containsPattern("NO-GO: .*destructive");
  }

  @Test
  void theFrameworksHookFailsOnADefectAndOnWhatThePolicyNames() throws Exception {
    Cursor hook =
        Documents.parse(Files.readString(Path.of(".pre-commit-hooks.yaml")))
            .get(0)
            .item(0)
            .cursor();
    String call =
        hook.field("entry").textOrEmpty() + " " + String.join(" ", hook.field("args").texts());
    repository.save("package.json", "{}");

    repository.save("databases/ledger.json", LEDGER.with("spec.mysqlConf.query_cache_size", "'0'"));
    assertThat(run(call).exitCode()).isEqualTo(3);

    repository.save("databases/ledger.json", LEDGER.with("spec.image", "mysql:9"));
    succeed(call);
    repository.save(".brprep.yaml", "fail-on: [risk]");
    assertThat(run(call).exitCode()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void theWindowAppliesOnlyIfTheGateOpens(int gate) throws Exception {
    String kubectl = "kubectl() { [ $1 = apply ] || return %s; touch applied; }\n".formatted(gate);
    String step =
        Manual.codeBlocksOf(Path.of("docs/window.md")).stream()
            .filter(block -> block.contains("kubectl apply"))
            .collect(onlyElement());

    run("set +e; " + kubectl + step); // as in a shell that it is pasted into

    assertThat(Files.exists(checkout.resolve("applied"))).isEqualTo(gate == 0);
  }

  private static String recipe(String words) {
    return BLOCKS.stream().filter(block -> block.contains(words)).collect(onlyElement());
  }

  private static Sample other(String name) {
    return LEDGER
        .with("metadata.name", name)
        .with("spec.dns.hostname", name + ".example.com")
        .without("spec.backup");
  }

  private void addChart(String image) {
    path += ":" + HelmBinaries.helm4().getParent();
    repository.save("charts/ledger/Chart.yaml", "{apiVersion: v2, name: ledger, version: 1.0.0}");
    repository.save("charts/ledger/values.yaml", "image: " + image);
    repository.save(
        "charts/ledger/templates/group.yaml",
        LEDGER.without("metadata.namespace").with("spec.image", "'{{ .Values.image }}'"));
  }

  private void openPullRequest() throws IOException, InterruptedException {
    succeed("git add --all; git commit --allow-empty --message base; git switch --create change");
  }

  /**
   * Runs the workflow's step on the merge commit, with other lines for what to compare if given.
   */
  private Result check(String whatToCompare) throws IOException, InterruptedException {
    succeed(
        """
        git add --all
        git commit --message change
        git switch --detach main
        git merge --no-ff --no-edit change
        """);
    String script =
        Documents.parse(BLOCKS.get(0))
            .get(0)
            .cursor()
            .get("jobs.check.steps")
            .named("Check")
            .orElseThrow()
            .field("run")
            .textOrEmpty();
    return run(
        whatToCompare.isEmpty()
            ? script
            : script.replaceFirst(
                "(?<=# What to compare\n).+\n.+\n", Matcher.quoteReplacement(whatToCompare)));
  }

  private void succeed(String script) throws IOException, InterruptedException {
    Result result = run(script);
    assertThat(result.exitCode()).as(result.output()).isZero();
  }

  private Result run(String script) throws IOException, InterruptedException {
    Path log = home.resolve("log");
    var shell =
        new ProcessBuilder("bash", "-e", "-c", script)
            .directory(checkout.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    shell.environment().clear();
    shell
        .environment()
        .putAll(
            Map.of(
                "PATH", path,
                "HOME", home.toString(),
                "GIT_CONFIG_NOSYSTEM", "1",
                "RUNNER_TEMP", Files.createDirectories(home.resolve("runner")).toString(),
                "GITHUB_STEP_SUMMARY", home.resolve("summary.md").toString()));
    Process process = shell.start();
    try {
      assertThat(process.waitFor(5, MINUTES)).as("the script ends").isTrue();
      return new Result(process.exitValue(), Files.readString(log));
    } finally {
      process.destroy();
    }
  }
}
