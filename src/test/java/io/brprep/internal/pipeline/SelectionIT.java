package io.brprep.internal.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.testing.Command;
import io.brprep.testing.Tenant;
import io.brprep.testing.TestCluster;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Choosing live groups by label, and help with a name that is not there. */
class SelectionIT {
  private final Command command;

  SelectionIT(@TempDir Path folder) {
    command =
        Command.in(folder)
            .withEnvironment(
                Map.of("KUBECONFIG", Tenant.cluster().kubeconfig(TestCluster.ADMIN).toString()));
  }

  @Test
  void aSelectorNarrowsTheClusterOrANamespace() {
    String gold = new Tenant(good -> good.with("metadata.labels", "{tier: gold}")).namespace();
    String plain = new Tenant(good -> good).namespace();

    assertThat(command.run("-A", "-l", "tier in (gold, silver)").lines())
        .filteredOn(line -> line.startsWith("brprep: "))
        .containsExactly("brprep: " + gold + "/ledger");
    assertThat(command.run("-n", gold, "-l", "tier=gold").exitCode()).isZero();
    assertThat(command.run("-n", plain, "--all", "-l", "tier=gold").err())
        .contains("no MysqlFailoverGroup found in the selection \"tier=gold\"");
    assertThat(command.run("-A", "-l", "tier in gold").err()).contains("unable to parse");
  }

  @Test
  void aMisspeltGroupIsAnsweredWithTheNearest() {
    String namespace = new Tenant(good -> good).namespace();

    assertThat(command.run("-n", namespace, "leger").err()).endsWith("did you mean ledger?\n");
    assertThat(command.run("-n", namespace, "billing").err()).doesNotContain("did you mean");
  }
}
