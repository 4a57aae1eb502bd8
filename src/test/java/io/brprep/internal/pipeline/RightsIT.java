package io.brprep.internal.pipeline;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import io.brprep.testing.Tenant;
import io.brprep.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The roles in the docs are enough, and have nothing to spare. */
class RightsIT {
  private static final String RBAC = "/apis/rbac.authorization.k8s.io/v1";
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final TestCluster cluster = Tenant.cluster();
  private final Tenant tenant = new Tenant(RightsIT::namingEveryKind);
  private final Command command;

  /** One verb on one resource. */
  private record Right(JsonNode rule, String resource, String verb, boolean perNamespace) {
    boolean isForWatch() {
      return verb.equals("watch") || resource.equals("deployments");
    }

    JsonNode alone() {
      ObjectNode only = rule.deepCopy();
      only.putArray("resources").add(resource);
      only.putArray("verbs").add(verb);
      return only;
    }
  }

  RightsIT(@TempDir Path folder) {
    command =
        Command.in(folder)
            .withEnvironment(
                Map.of("KUBECONFIG", cluster.kubeconfig(TestCluster.ADMIN).toString()));
    command.save(
        "proposal.json",
        tenant
            .manifest()
            .with("spec.image", "mysql:9.7.2")
            .with("spec.sites.0.resources", "{limits: {cpu: 9, memory: 32Gi}}"));
    addPodWithVolume();
    addPodOfJob();
    leaveCertificateToCertManager();
  }

  @BeforeAll
  static void installCertManager() {
    Tenant.cluster().install(Tenant.open("cert-manager.io", "v1", "Certificate"));
  }

  private void addPodOfJob() {
    tenant.create(
        "/api/v1/namespaces/" + tenant.namespace() + "/pods",
        """
        metadata:
          name: report
          ownerReferences: [{apiVersion: batch/v1, kind: Job, name: report, uid: report, controller: true}]
        spec: {nodeName: %s, restartPolicy: Never, containers: [{name: app, image: app}]}
        """
            .formatted(tenant.node("pdx")));
  }

  private void leaveCertificateToCertManager() {

    cluster.call(
        "PATCH",
        "/api/v1/namespaces/" + tenant.namespace() + "/secrets/ledger-tls",
        Sample.yaml("{metadata: {annotations: {cert-manager.io/certificate-name: ledger}}}"),
        "application/merge-patch+json");
  }

  private void addPodWithVolume() {
    String in = "/api/v1/namespaces/" + tenant.namespace();
    tenant.create(
        "/api/v1/persistentvolumes",
        "{metadata: {name: %s}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, csi: {driver: disk, volumeHandle: '1'}}}"
            .formatted(tenant.namespace()));
    tenant.create(
        in + "/persistentvolumeclaims",
        "{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeName: %s}}"
            .formatted(tenant.namespace()));
    tenant.create(
        in + "/pods",
        """
        metadata: {name: queue}
        spec:
          nodeName: %s
          containers: [{name: app, image: app}]
          volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
        """
            .formatted(tenant.node("pdx")));
  }

  private static Sample namingEveryKind(Sample good) {
    return good.with(
            "spec.backup.profiles.1",
            "{name: local, storage: {type: PVC, pvc: {claimName: dumps}}}")
        .with(
            "spec.dragonfly",
            "{enabled: true, image: 'cache:1.0', snapshot: {serviceAccountName: cache}}");
  }

  private static List<Right> shipped() throws IOException {
    List<Right> rights = new ArrayList<>();
    for (Document role : Documents.parse(Files.readString(Path.of("docs/clusterrole.yaml")))) {
      boolean perNamespace = role.cursor().get("metadata.name").is("brprep-secrets");
      for (JsonNode rule : role.root().get("rules")) {
        for (JsonNode resource : rule.get("resources")) {
          for (JsonNode verb : rule.get("verbs")) {
            rights.add(new Right(rule, resource.asText(), verb.asText(), perNamespace));
          }
        }
      }
    }
    return rights;
  }

  @Test
  void onlyTheRoleThatIsBoundPerNamespaceReadsSecrets() throws IOException {
    assertThat(shipped())
        .filteredOn(right -> right.resource().equals("secrets"))
        .isNotEmpty()
        .allMatch(Right::perNamespace);
  }

  @Test
  void everyRightIsNeededAndNoOther() throws IOException {
    tenant.addVerifiedBackup();
    List<Right> rights = shipped();

    assertThat(outputWith("everything", rights, ""))
        .contains("gate: CLOSED")
        .doesNotContain("forbidden");
    assertThat(watchAs("everything", "3s"))
        .contains("watch: timed-out")
        .doesNotContain("forbidden");
    List<String> unneeded = new ArrayList<>();
    for (Right withheld : rights) {
      List<Right> rest = rights.stream().filter(right -> !right.equals(withheld)).toList();
      String user = "no-" + withheld.verb() + "-" + withheld.resource();
      String checked = outputWith(user, rest, "");
      Pattern refusal =
          Pattern.compile("cannot " + withheld.verb() + " (resource \")?" + withheld.resource());
      if (!refusal.matcher(withheld.isForWatch() ? watchAs(user, "30s") : checked).find()) {
        unneeded.add(withheld.verb() + " " + withheld.resource());
      }
    }
    assertThat(unneeded).isEmpty();
  }

  @Test
  void aUserOfOneNamespaceGetsAllThatThoseRightsAllow() throws IOException {
    cluster.create(
        tenant.collection(GroupKind.PLURAL),
        tenant.manifest().with("metadata.name", "twin").tree());

    List<String> lines =
        outputWith("local", shipped(), "/namespaces/" + tenant.namespace()).lines().toList();

    assertThat(lines)
        .anyMatch(line -> line.startsWith("WARN PersistentVolumeClaim dumps"))
        .anyMatch(line -> line.matches("WARN the hostname .* is also used by .*/twin"))
        .anyMatch(line -> line.startsWith("SKIP hostname-shared: forbidden"))
        .anyMatch(line -> line.startsWith("SKIP selector-matches-no-node: forbidden"))
        .noneMatch(line -> line.startsWith("SKIP secret-missing"))
        .contains("active site after this rollout: iad");
  }

  @Test
  void withoutTheDefinitionACreateIsJudgedForTheVersionThatIsServed() throws IOException {
    command.save(
        "proposal.json",
        Sample.good(Generation.V1_6)
            .with("metadata.name", "older")
            .with("metadata.namespace", tenant.namespace()));

    assertThat(outputWith("creator", shipped(), "/namespaces/" + tenant.namespace()))
        .contains("SKIP definition: forbidden", "this generation has loadBalancerIP instead");
  }

  private String watchAs(String user, String timeout) {
    Command.Result result =
        command.run(
            "-n", tenant.namespace(), "ledger", "--watch", "--timeout", timeout, "--as", user);
    return result.out() + result.err();
  }

  private String outputWith(String user, List<Right> rights, String scope) {
    Map<String, List<Right>> byScope =
        rights.stream()
            .collect(
                groupingBy(
                    right -> right.perNamespace() ? "/namespaces/" + tenant.namespace() : scope));
    byScope.forEach((where, granted) -> grant(user, granted, where));

    Command.Result result =
        command.run("proposal.json", "--live", "--gate", "-o", "wide", "--as", user);
    return result.out() + result.err();
  }

  private void grant(String user, List<Right> rights, String scope) {
    String kind = scope.isEmpty() ? "ClusterRole" : "Role";
    String roles = RBAC + scope + "/" + kind.toLowerCase(Locale.ROOT);
    cluster.create(
        roles + "s",
        Map.of(
            "metadata", Map.of("name", user), "rules", rights.stream().map(Right::alone).toList()));
    tenant.create(
        roles + "bindings",
        "{metadata: {name: %1$s}, subjects: [{kind: User, name: %1$s}], roleRef: {kind: %2$s, name: %1$s}}"
            .formatted(user, kind));
    awaitGrant(user, rights.get(rights.size() - 1));
  }

  /** The authorizer learns of a binding a moment after it is stored. */
  private void awaitGrant(String user, Right right) {
    String review =
        "{spec: {user: %s, resourceAttributes: {namespace: %s, verb: %s, resource: %s, group: %s}}}"
            .formatted(
                user,
                tenant.namespace(),
                right.verb(),
                right.resource(),
                right.rule().at("/apiGroups/0"));
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!tenant
        .create("/apis/authorization.k8s.io/v1/subjectaccessreviews", review)
        .at("/status/allowed")
        .asBoolean()) {
      assertThat(Instant.now()).isBefore(deadline);
    }
  }
}
