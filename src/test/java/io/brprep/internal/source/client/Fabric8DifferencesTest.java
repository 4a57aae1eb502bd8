package io.brprep.internal.source.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.brprep.testing.Identity;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.internal.CertUtils;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.fabric8.kubernetes.client.utils.OpenIDConnectionUtils;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.spec.InvalidKeySpecException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Where fabric8 differs from kubectl or from brprep's promises, whose side the other tests of this
 * package hold. Each case is why a part of the package is written by hand; when one fails after an
 * upgrade, that part can go.
 */
@Timeout(120)
class Fabric8DifferencesTest {
  private static final Identity AUTHORITY = Identity.authority("test");

  @TempDir Path home;

  @Test
  void anUnknownContextBecomesTheCurrentOne() throws IOException {
    assertThat(load("nowhere", "{token: a}").getCurrentContext().getName()).isEqualTo("test");
  }

  @Test
  void withoutAKubeconfigAServerIsGuessed() {
    assertThat(Config.empty().getMasterUrl()).contains("kubernetes.default.svc");
  }

  @Test
  void aTokenFileAndImpersonationAreIgnored() throws IOException {
    Files.writeString(home.resolve("token"), "a");

    Config config = load("test", "{tokenFile: token, as: ann}");

    assertThat(config.getAutoOAuthToken()).isNull();
    assertThat(config.getImpersonateUsername()).isNull();
  }

  @Test
  void aPluginsArgumentsMeetAShellAndItsFailureIsPassedOver() throws IOException {
    Path ran = home.resolve("ran");

    Config config = load("test", "{exec: {command: 'false', args: [';touch', '" + ran + "']}}");

    assertThat(ran).exists();
    assertThat(config.getAutoOAuthToken()).isNull();
  }

  /** kubectl does so too, but under a lock; brprep writes nothing. */
  @Test
  void aRefreshedOidcTokenIsWrittenToTheKubeconfig() throws IOException {
    Config config = load("test", "{auth-provider: {name: oidc, config: {id-token: stale}}}");
    var refreshed = new OpenIDConnectionUtils.OAuthToken();
    refreshed.setIdToken("fresh");

    OpenIDConnectionUtils.persistOAuthToken(config, refreshed, null);

    assertThat(home.resolve("config")).content().contains("fresh");
  }

  @Test
  void theJdksRootsAreTrustedBesideTheClustersAuthority() throws Exception {
    assertThat(
            CertUtils.createTrustStore(base64(AUTHORITY.certificatePem()), null, null, null).size())
        .isGreaterThan(1);
  }

  @Test
  void anEd25519KeyIsRefused() {
    Identity client = AUTHORITY.issue("CN=holder", Identity.newKeys("Ed25519"));

    assertThatThrownBy(
            () ->
                CertUtils.createKeyStore(
                    base64(client.certificatePem()),
                    null,
                    base64(client.keyPem()),
                    null,
                    "Ed25519",
                    "pass",
                    null,
                    null))
        .isInstanceOf(InvalidKeySpecException.class);
  }

  @Test
  void noProxyMatchesInsideAName() {
    Config config = Config.empty();
    config.setMasterUrl("https://mycorp.test");
    config.setHttpsProxy("http://127.0.0.1:3128");
    config.setNoProxy(new String[] {"corp.test"});
    List<Proxy> chosen = new ArrayList<>();

    new JdkHttpClientFactory() {
      @Override
      protected void additionalConfig(java.net.http.HttpClient.Builder builder) {
        chosen.addAll(
            builder.build().proxy().orElseThrow().select(URI.create(config.getMasterUrl())));
      }
    }.newBuilder(config).build().close();

    assertThat(chosen).containsExactly(Proxy.NO_PROXY);
  }

  @Test
  void theServerNameIsIgnoredAndAnErrorWithoutRetryAfterIsRetried() throws Exception {
    var requests = new AtomicInteger();
    var server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(
        new HttpsConfigurator(
            AUTHORITY.issue("CN=server", Identity.newKeys("EC"), "127.0.0.1").servingTls()));
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(requests.incrementAndGet() < 2 ? 500 : 200, -1);
          exchange.close();
        });
    server.start();
    Config config = Config.empty();
    config.setMasterUrl("https://127.0.0.1:" + server.getAddress().getPort());
    config.setCaCertData(base64(AUTHORITY.certificatePem()));
    config.setTlsServerName("wrong.test");

    try (HttpClient client = new JdkHttpClientFactory().newBuilder(config).build()) {
      var request = client.newHttpRequestBuilder().uri(config.getMasterUrl()).build();

      assertThat(client.sendAsync(request, String.class).get().code()).isEqualTo(200);
    } finally {
      server.stop(0);
    }
  }

  @Test
  void aHostWithAnUnderscoreIsRefusedBeforeItIsLookedUp() {
    try (HttpClient client = new JdkHttpClientFactory().newBuilder(Config.empty()).build()) {
      var request = client.newHttpRequestBuilder().uri("https://api_server.invalid").build();

      assertThatThrownBy(() -> client.sendAsync(request, String.class).get())
          .hasStackTraceContaining("unsupported URI");
    }
  }

  private Config load(String context, String user) throws IOException {
    String text =
        """
        current-context: test
        contexts: [{name: test, context: {cluster: test, user: test}}]
        clusters: [{name: test, cluster: {server: "https://127.0.0.1"}}]
        users: [{name: test, user: %s}]
        """
            .formatted(user);
    Path file = Files.writeString(home.resolve("config"), text);
    Config config = Config.empty();
    KubeConfigUtils.merge(config, context, KubeConfigUtils.parseConfig(file.toFile()));
    return config;
  }

  private static String base64(String pem) {
    return Base64.getEncoder().encodeToString(pem.getBytes(UTF_8));
  }
}
