package io.brprep.internal.source.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.source.client.http.Reply;
import io.brprep.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Watches of the real server, through a relay that breaks. */
@Timeout(180)
class InformerIT {
  private static final String RBAC = "/apis/rbac.authorization.k8s.io/v1/namespaces/";

  private final String namespace = "watch-" + UUID.randomUUID();
  private final String inNamespace = "/api/v1/namespaces/" + namespace;
  private final Heard heard = new Heard();
  private Workstation station;
  private TestCluster cluster;
  private Relay relay;
  private Informer watch;

  @BeforeEach
  void startTheRelay(@TempDir Path home) throws IOException {
    station = new Workstation(home);
    cluster = station.server;
    cluster.create("/api/v1/namespaces", Map.of("metadata", Map.of("name", namespace)));
    relay = new Relay(cluster.port());
    station.cluster.put("server", relay.url());
    station.user.put("token", TestCluster.ADMIN);
  }

  @AfterEach
  void stop() throws IOException {
    watch.close();
    relay.close();
  }

  @Test
  void itReportsTheMatchingObjectsAfterEachChangeUntilItIsClosed() throws Exception {
    start();
    assertThat(heard.next()).isEqualTo("[]");

    cluster.create(inNamespace + "/configmaps", Map.of("metadata", Map.of("name", "unlabelled")));
    store("b", "1");
    assertThat(heard.next()).isEqualTo("[b=1]");
    store("a", "1");
    assertThat(heard.next()).isEqualTo("[a=1, b=1]");
    store("b", "2");
    assertThat(heard.next()).isEqualTo("[a=1, b=2]");
    cluster.call("DELETE", inNamespace + "/configmaps/a", null, "application/json");
    assertThat(heard.next()).isEqualTo("[b=2]");

    watch.close();
    store("c", "1");
    heard.assertNothingMore();
  }

  @Test
  void textOutsideAsciiArrivesWhole() throws Exception {
    start();
    heard.until("[]");

    for (String value : List.of("é", "東京—".repeat(50_000), "plain")) {
      store("a", value);
      assertThat(heard.next()).isEqualTo("[a=" + value + "]");
    }
  }

  @Test
  void whatHappensDuringACutIsReportedAfterIt() throws Exception {
    startAndOpen();

    relay.cut();
    assertThat(heard.next()).startsWith("lost: cannot read from " + relay.url());
    store("a", "2");
    heard.assertNothingMore();
    relay.restore();

    assertThat(List.of(heard.next(), heard.next())).containsOnly("regained", "[a=2]");
  }

  @Test
  void aServerThatIsAwayAtFirstIsWaitedFor() throws Exception {
    relay.cut();
    start();
    assertThat(heard.next()).startsWith("lost: cannot read from");

    relay.restore();

    assertThat(List.of(heard.next(), heard.next())).containsOnly("regained", "[]");
  }

  @Test
  void aConnectionThatGoesSilentIsReplaced() throws Exception {
    start(Duration.ofSeconds(3));
    heard.until("[]");
    store("a", "1");
    heard.until("[a=1]");

    relay.silence();
    store("a", "2");

    assertThat(heard.next()).startsWith("lost: no answer from");
    heard.until("[a=2]");
  }

  @Test
  void anExpiredResourceVersionIsFollowedByANewList() throws Exception {
    String group = namespace + ".test";
    String notes = "/apis/" + group + "/v1/namespaces/" + namespace + "/notes";
    var schema = Map.of("type", "object", "x-kubernetes-preserve-unknown-fields", true);
    var version =
        Map.of(
            "name",
            "v1",
            "served",
            true,
            "storage",
            true,
            "schema",
            Map.of("openAPIV3Schema", schema));
    var spec =
        Map.of(
            "group",
            group,
            "scope",
            "Namespaced",
            "names",
            Map.of("plural", "notes", "kind", "Note"),
            "versions",
            List.of(version));
    cluster.install(Map.of("metadata", Map.of("name", "notes." + group), "spec", spec));
    watch =
        connect()
            .watch(new WatchedResource(group, "v1", "notes", "Note", namespace, "", ""), heard);
    heard.until("[]");
    String seen = cluster.create(notes, note(group, "a")).at("/metadata/resourceVersion").asText();
    heard.until("[a=]");

    relay.cut();
    cluster.call("DELETE", notes + "/a", null, "application/json");
    cluster.create(notes, note(group, "b"));
    // The server forgets a resource's history when its definition changes.
    cluster.call(
        "PATCH",
        "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/notes." + group,
        Map.of("spec", Map.of("names", Map.of("shortNames", List.of("nt")))),
        "application/merge-patch+json");
    String resume = notes + "?watch=true&timeoutSeconds=1&resourceVersion=" + seen;
    while (cluster.get(resume).body().at("/object/code").asInt() != 410) {
      Thread.sleep(100);
    }
    relay.restore();

    heard.until("[b=]");
    cluster.create(notes, note(group, "c"));
    heard.until("[b=, c=]");
  }

  @Test
  void anExpiredExecLoginIsRenewed() throws Exception {
    Path answer = station.write("answer", credential(serviceAccountToken("first")));
    station.user.removeAll();
    station
        .user
        .putObject("exec")
        .put("apiVersion", "client.authentication.k8s.io/v1")
        .put("command", "cat")
        .putArray("args")
        .add(answer.toString());
    startAndOpen();

    cluster.call("DELETE", inNamespace + "/serviceaccounts/first", null, "application/json");
    ApiServer probe = connect();
    while (probe.get("/api") instanceof Reply.Ok) { // The server trusts a token for 10 s more.
      Thread.sleep(200);
    }
    relay.cut();
    relay.restore();
    assertThat(heard.next()).startsWith("lost");
    store("a", "2");
    heard.assertNothingMore();
    Files.writeString(answer, credential(TestCluster.ADMIN));

    assertThat(List.of(heard.next(), heard.next())).containsOnly("regained", "[a=2]");
  }

  @Test
  void aListThatIsForbiddenEndsTheWatch() throws Exception {
    station.user.put("token", TestCluster.GUEST);
    start();

    assertThat(heard.next()).startsWith("refused: forbidden: User \"guest\" cannot list");
    heard.assertNothingMore();
  }

  @Test
  void theRightToListIsNotEnough() throws Exception {
    grant(Map.of("kind", "User", "name", "erin"), "list");
    station.user.put("token", "erin");
    awaitTheRightToList();
    start();

    heard.until("refused: forbidden: this user cannot watch configmaps");
    heard.assertNothingMore();
  }

  private void start() {
    start(Duration.ofMinutes(5));
  }

  private void start(Duration requestLength) {
    var resource =
        new WatchedResource("", "v1", "configmaps", "ConfigMap", namespace, "app in (x, y)", "");
    watch = connect().watch(resource, heard, requestLength);
  }

  /** An event shows that the watch itself is open, and not only listed. */
  private void startAndOpen() throws InterruptedException {
    awaitTheRightToList();
    start();
    heard.until("[]");
    store("a", "1");
    heard.until("[a=1]");
  }

  private void awaitTheRightToList() throws InterruptedException {
    ApiServer probe = connect();
    while (!(probe.get(inNamespace + "/configmaps") instanceof Reply.Ok)) {
      Thread.sleep(50);
    }
  }

  private ApiServer connect() {
    var flags = Workstation.flags(station.save().toString(), "", Duration.ofMinutes(1));
    return ApiServer.connect(flags, station.environment, line -> {});
  }

  private void store(String name, String value) {
    var object =
        Map.of(
            "apiVersion",
            "v1",
            "kind",
            "ConfigMap",
            "metadata",
            Map.of("name", name, "labels", Map.of("app", "x")),
            "data",
            Map.of("value", value));
    String path = inNamespace + "/configmaps/" + name + "?fieldManager=test";
    assertThat(cluster.call("PATCH", path, object, "application/apply-patch+yaml").status())
        .isIn(200, 201);
  }

  private String serviceAccountToken(String name) {
    cluster.create(inNamespace + "/serviceaccounts", Map.of("metadata", Map.of("name", name)));
    grant(Map.of("kind", "ServiceAccount", "name", name, "namespace", namespace), "list", "watch");
    return cluster
        .create(inNamespace + "/serviceaccounts/" + name + "/token", Map.of("spec", Map.of()))
        .at("/status/token")
        .asText();
  }

  private void grant(Map<String, String> subject, String... verbs) {
    var name = Map.of("name", "reader");
    var rule = Map.of("apiGroups", List.of(""), "resources", List.of("configmaps"), "verbs", verbs);
    cluster.create(RBAC + namespace + "/roles", Map.of("metadata", name, "rules", List.of(rule)));
    cluster.create(
        RBAC + namespace + "/rolebindings",
        Map.of(
            "metadata", name,
            "roleRef", Map.of("kind", "Role", "name", "reader"),
            "subjects", List.of(subject)));
  }

  private static Object note(String group, String name) {
    return Map.of("apiVersion", group + "/v1", "kind", "Note", "metadata", Map.of("name", name));
  }

  private static String credential(String token) {
    return """
    {"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential",
     "status": {"token": "%s"}}
    """
        .formatted(token);
  }
}
