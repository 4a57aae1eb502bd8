package io.brprep.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.assess.evidence.EvidenceFile;
import io.brprep.internal.assess.proposal.WhatIf;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.cli.flags.Flags;
import io.brprep.internal.cli.flags.ReadFlags;
import io.brprep.internal.source.files.Input;
import io.brprep.internal.source.files.Inputs;
import io.brprep.testing.Command;
import io.brprep.testing.Definitions;
import io.brprep.testing.Manual;
import io.brprep.testing.Sample;
import io.brprep.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * Runs every call of brprep in the manual's code blocks and in the help. The files that an example
 * makes up are supplied; a call that needs a cluster goes as far as looking for one.
 */
class DocumentedCommandsTest {
  private static final Sample GOOD = Sample.good(Generation.V1_8);
  private static final String TERRAFORM_PLAN =
      """
      {"format_version": "1.2", "resource_changes": [{"type": "kubernetes_manifest",
        "change": {"actions": ["create"], "after": {"manifest": %s}}}]}
      """;

  private final Command command;

  DocumentedCommandsTest(@TempDir Path folder) throws IOException {
    // One level down, since an example may compare with a checkout beside its own.
    command = Command.in(Files.createDirectory(folder.resolve("checkout"))).withInput(GOOD);
  }

  static Stream<List<String>> calls() {
    String examples =
        String.join(
            "\n", FlagParser.unshared().commandLine().getCommandSpec().usageMessage().footer());
    return Stream.concat(Manual.codeBlocks(), Stream.of(examples))
        .flatMap(block -> Manual.callsIn(block).stream())
        .distinct();
  }

  @ParameterizedTest
  @MethodSource("calls")
  void aDocumentedCallIsUsable(List<String> arguments) throws IOException {
    if (arguments.contains(Completion.COMMAND)) {
      assertThat(command.run(arguments).exitCode()).isZero();
      return;
    }
    FlagParser parser = FlagParser.unshared();
    ParseResult parsed = parser.parse(arguments);
    Flags flags = parser.flags();
    if (namesAConnection(parsed)) {
      return; // its flags parse, and running it would call an address from the docs
    }
    if (parsed.hasMatchedOption("--plan") || parsed.hasMatchedOption("--replay")) {
      return; // only a cluster can give the saved plan or the recording
    }
    PathUtils.copyDirectory(Path.of("fixtures"), command.directory().resolve("fixtures"));
    supplyFiles(flags);
    Map<String, String> environment =
        flags.read.kustomize.isPresent()
            ? Map.of("PATH", TestCluster.kubectl().getParent().toString())
            : Map.of();
    Command.Result result = command.withEnvironment(environment).run(arguments);

    if (!result.err().contains("no kubeconfig found")) {
      assertThat(result.exitCode()).as(result.err()).isNotEqualTo(2);
      assertThat(result.out()).isNotEmpty();
    }
  }

  @Test
  void theDocumentedPolicyIsValid() throws IOException {
    command.save(
        PolicyFile.DEFAULT_NAME,
        Manual.codeBlocksOf(Path.of("docs/ci.md")).stream()
            .filter(block -> block.startsWith("fail-on:"))
            .findFirst()
            .orElseThrow());
    command.save("databases/ledger.yaml", GOOD);

    assertThat(command.run(".").exitCode()).isZero();
  }

  @Test
  void callsAreFoundInScriptsAndPipelines() {
    assertThat(
            Manual.callsIn(
                """
                $ helm template . | kubectl brprep - -o json | jq . # a comment
                tar -xzf brprep.tar.gz kubectl-brprep
                set -- db/ --from "$BASE/db/"
                  run: kubectl-brprep "$@" \\
                    -l 'a in (b)' 2> log || true
                """))
        .containsExactly(
            List.of("-", "-o", "json"), List.of("db/", "--from", "BASE/db/", "-l", "a in (b)"));
  }

  private static boolean namesAConnection(ParseResult parsed) {
    List<OptionSpec> connection =
        new ArrayList<>(parsed.commandSpec().mixins().get("cluster").options());
    connection.remove(parsed.commandSpec().findOption("--namespace"));
    return connection.stream().anyMatch(parsed::hasMatchedOption);
  }

  private void supplyFiles(Flags flags) {
    String namespace = flags.cluster.namespace.orElse("ledger-db");
    Sample group = GOOD.with("metadata.namespace", namespace);
    Stream.concat(
            flags.read.operands.stream().map(ReadFlags.Operand::text), flags.change.from.stream())
        .filter(path -> !path.equals(Input.STANDARD) && !path.startsWith("mfg/"))
        .filter(path -> path.contains("/") || path.contains("."))
        .forEach(path -> supply(Inputs.hasManifestName(path) ? path : path + "/group.yaml", group));
    if (flags.read.kustomize.isPresent()) {
      Stream.concat(flags.read.kustomize.stream(), flags.change.from.stream())
          .forEach(
              overlay -> {
                supply(overlay + "/group.yaml", group);
                supply(overlay + "/kustomization.yaml", "resources: [group.yaml]");
              });
    }
    if (flags.read.operands.stream().anyMatch(operand -> operand.text().equals("tfplan.json"))) {
      supply("tfplan.json", TERRAFORM_PLAN.formatted(group));
    }
    if (flags.change.whatIf().orElse(null) instanceof WhatIf.FailBack back) {
      supply(back.report(), "{schemaVersion: 1, groups: []}");
    }
    flags.policy.config.ifPresent(path -> supply(path, "fail-on: [defect]"));
    flags.policy.crd.ifPresent(path -> supply(path, Definitions.crd(Generation.V1_8)));
    flags.gate.evidence.ifPresent(path -> supply(path, EvidenceFile.template("sha256:0")));
  }

  /** What the docs say is in fixtures/ must really be there. */
  private void supply(String path, Object text) {
    assertThat(command.directory().resolve(path).normalize())
        .startsWithRaw(command.directory().getParent());
    if (!path.startsWith("fixtures/")) {
      command.save(path, text);
    }
  }
}
