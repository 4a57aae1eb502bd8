package io.brprep.internal.source.client;

import static io.brprep.testing.TestCluster.GUEST;
import static io.brprep.testing.TestCluster.HOST_NAME;
import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.source.client.http.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProxyIT {
  @TempDir Path home;
  private Workstation desk;
  @AutoClose private TunnelProxy proxy;

  @BeforeEach
  void startTheProxy() throws IOException {
    desk = new Workstation(home);
    desk.user.put("token", GUEST);
    proxy = new TunnelProxy(desk.server.port());
  }

  @Test
  void theProxyUrlIsUsedWhateverTheVariablesSay() {
    desk.environment.put("NO_PROXY", "*");
    desk.cluster.put("proxy-url", "http://" + proxy.address());
    desk.save();

    assertThat(desk.brprep()).contains(Workstation.signedInAs(GUEST));
    assertThat(proxy.requests)
        .isNotEmpty()
        .allSatisfy(
            head -> assertThat(head).startsWith("CONNECT 127.0.0.1:").doesNotContain(GUEST));
    desk.assertBothSignInAs(GUEST);
  }

  @ParameterizedTest
  @CsvSource({"HTTPS_PROXY, http://", "https_proxy, ''"})
  void theVariableLeadsToAHostThatOnlyTheProxyKnows(String variable, String scheme) {
    desk.environment.put(variable, scheme + proxy.address());
    desk.environment.put("NO_PROXY", "other.test, 10.0.0.0/8");
    desk.cluster.put("server", "https://" + HOST_NAME);
    desk.save();

    desk.assertBothSignInAs(GUEST);
    assertThat(proxy.requests).allMatch(head -> head.startsWith("CONNECT " + HOST_NAME + ":443"));
  }

  @Test
  void aLargeCompressedAnswerArrivesWholeOverOneConnection() throws IOException {
    desk.cluster
        .put("server", "https://" + HOST_NAME)
        .put("proxy-url", "http://" + proxy.address());
    desk.save();
    ApiServer server =
        ApiServer.connect(Workstation.flags("", "", Duration.ZERO), desk.environment, line -> {});
    String path = "/openapi/v3/api/v1";

    server.get("/api");
    Reply.Ok reply = (Reply.Ok) server.get(path);

    assertThat(Workstation.JSON.readTree(reply.body())).isEqualTo(desk.server.get(path).body());
    assertThat(proxy.requests).hasSize(1);
  }

  @Test
  void theVariableIsNotUsedForLoopback() {
    desk.environment.put("HTTPS_PROXY", "http://" + proxy.address());
    desk.save();

    desk.assertBothSignInAs(GUEST);
    assertThat(proxy.requests).isEmpty();
  }

  @Test
  void aProxyThatWantsAPassword() {
    proxy.require("ann@corp.test:p@ss:word");
    desk.cluster.put("proxy-url", "http://ann@corp.test:p%40ss:word@" + proxy.address());
    desk.save();

    // The JDK reads its setting for this once, so the test needs a process of its own.
    for (List<String> program :
        List.of(Workstation.kubectlCommand(), Workstation.brprepCommand())) {
      assertThat(desk.run(program, "")).contains(Workstation.signedInAs(GUEST));
    }
  }

  @Test
  void aWrongPasswordIsNotPrinted() {
    proxy.require("ann:right");
    desk.cluster.put("proxy-url", "http://ann:hush@" + proxy.address());
    desk.save();

    desk.assertBothFail(
        "through the proxy http://" + proxy.address() + ": the proxy wants a valid");
    assertThat(desk.brprep()).doesNotContain("hush");
  }

  @ParameterizedTest
  @ValueSource(strings = {"socks5", "https"})
  void otherProxiesAreRefusedByName(String scheme) {
    desk.cluster.put("proxy-url", scheme + "://ann:hush@" + proxy.address());
    desk.save();

    assertThat(desk.brprep())
        .contains(scheme + " proxies are not supported")
        .doesNotContain("hush");
    assertThat(proxy.requests).isEmpty();
  }
}
