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
    String brass = new Tenant(good -> good.with("metadata.labels", "{tier: brass}")).namespace();
    String plain = new Tenant(good -> good).namespace();

    assertThat(command.run("-A", "-l", "tier in (brass, tin)").lines())
        .filteredOn(line -> line.startsWith("brprep: "))
        .containsExactly("brprep: " + brass + "/ledger");
    assertThat(command.run("-n", brass, "-l", "tier=brass").exitCode()).isZero();
    assertThat(command.run("-n", plain, "--all", "-l", "tier=brass").err())
        .contains("no MysqlFailoverGroup found in the selection \"tier=brass\"");
    assertThat(command.run("-A", "-l", "tier in brass").err()).contains("unable to parse");
  }

  @Test
  void aMisspeltGroupIsAnsweredWithTheNearest() {
    String namespace = new Tenant(good -> good).namespace();

    assertThat(command.run("-n", namespace, "leger").err()).endsWith("did you mean ledger?\n");
    assertThat(command.run("-n", namespace, "billing").err()).doesNotContain("did you mean");
  }
}
