package io.brprep.internal.source.client;

import static io.brprep.testing.TestCluster.HOST_NAME;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsServer;
import io.brprep.internal.source.client.http.Reply;
import io.brprep.internal.source.client.http.Response;
import io.brprep.testing.Identity;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is sent, and how odd answers are taken, against a scripted server. */
class ApiServerTest {
  private static final Identity AUTHORITY = Identity.authority("scripted");
  private static final String BUSY = "{\"kind\": \"Status\", \"message\": \"slow down\"}";

  @TempDir Path home;
  private final List<HttpsExchange> requests = new CopyOnWriteArrayList<>();
  private final ObjectNode config =
      new ObjectMapper().createObjectNode().put("current-context", "test");
  private final ObjectNode cluster = entry("cluster");
  private final ObjectNode user = entry("user").put("token", "hush");
  private HttpsServer server;
  private String url;
  private volatile HttpHandler script = exchange -> send(exchange, 200, "{}");
  private Duration timeout = Duration.ofMinutes(1);

  @BeforeEach
  void startTheServer() throws IOException {
    Identity identity =
        AUTHORITY.issue("CN=server", Identity.newKeys("EC"), "127.0.0.1", HOST_NAME);
    server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(identity.servingTls()));
    server.createContext(
        "/",
        exchange -> {
          requests.add((HttpsExchange) exchange);
          script.handle(exchange);
        });
    server.start();
    url = "https://127.0.0.1:" + server.getAddress().getPort();
    entry("context").put("cluster", "test").put("user", "test");
    cluster
        .put("server", url)
        .put("certificate-authority-data", AUTHORITY.certificatePem().getBytes(UTF_8));
  }

  @AfterEach
  void stopTheServer() {
    server.stop(0);
  }

  @Test
  void theServersPathStaysInFront() throws IOException {
    cluster.put("server", url + "/k8s/clusters/c-1/");

    assertThat(connect().get("/api?continue=a%2Fb")).isInstanceOf(Reply.Ok.class);
    assertThat(requests.get(0).getRequestMethod()).isEqualTo("GET");
    assertThat(requests.get(0).getRequestURI()).hasToString("/k8s/clusters/c-1/api?continue=a%2Fb");
  }

  @Test
  void theServerNameIsAskedForSoThatAGatewayCanRouteByIt() throws IOException {
    List<SNIServerName> names = new CopyOnWriteArrayList<>();
    script =
        exchange -> {
          names.addAll(
              ((ExtendedSSLSession) ((HttpsExchange) exchange).getSSLSession())
                  .getRequestedServerNames());
          send(exchange, 200, "{}");
        };
    cluster.put("server", url.replace("127.0.0.1", "localhost")).put("tls-server-name", HOST_NAME);

    get();

    assertThat(names).containsExactly(new SNIHostName(HOST_NAME));
  }

  @Test
  void aUserNameAndPasswordAndEveryPartOfAnImpersonationAreSent() throws IOException {
    user.removeAll()
        .put("username", "ann")
        .put("password", "pw")
        .put("as", "ben")
        .put("as-uid", "7");
    user.putArray("as-groups").add("a").add("b");
    user.putObject("as-user-extra").putArray("example.test/team").add("db");

    get();

    Headers headers = requests.get(0).getRequestHeaders();
    assertThat(headers.get("Authorization")).containsExactly("Basic YW5uOnB3");
    assertThat(headers.get("Impersonate-User")).containsExactly("ben");
    assertThat(headers.get("Impersonate-Uid")).containsExactly("7");
    assertThat(headers.get("Impersonate-Group")).containsExactly("a", "b");
    assertThat(headers.get("Impersonate-Extra-example.test%2Fteam")).containsExactly("db");
  }

  @Test
  void noCredentialTravelsOverPlainHttp() throws IOException {
    List<Headers> seen = new CopyOnWriteArrayList<>();
    HttpServer plain =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    plain.createContext(
        "/",
        exchange -> {
          seen.add(exchange.getRequestHeaders());
          send(exchange, 200, "{}");
        });
    plain.start();
    try {
      cluster.put("server", "http://127.0.0.1:" + plain.getAddress().getPort());

      assertThat(get()).isInstanceOf(Reply.Ok.class);
      assertThat(seen.get(0).keySet()).doesNotContain("Authorization");
    } finally {
      plain.stop(0);
    }
  }

  @Test
  void compressionIsAskedForUnlessItIsDisabled() throws IOException {
    get();
    try (TunnelProxy proxy = new TunnelProxy(server.getAddress().getPort())) {
      cluster
          .put("server", "https://" + HOST_NAME)
          .put("proxy-url", "http://ann:pw@" + proxy.address());
      get();
      cluster.put("disable-compression", true);
      get();
    }

    assertThat(requests)
        .noneMatch(request -> request.getRequestHeaders().containsKey("Proxy-Authorization"))
        .map(request -> request.getRequestHeaders().getFirst("Accept-Encoding"))
        .containsExactly("gzip", "gzip", null);
  }

  @Test
  void aCompressedBodyIsUnpacked() throws IOException {
    script =
        exchange -> {
          exchange.getResponseHeaders().add("Content-Encoding", "gzip");
          exchange.sendResponseHeaders(200, 0);
          try (OutputStream body = new GZIPOutputStream(exchange.getResponseBody())) {
            body.write("unpacked".getBytes(UTF_8));
          }
        };

    assertThat(((Reply.Ok) get()).body()).hasContent("unpacked");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aBodyThatIsTooLargeFails(boolean compressed) throws IOException {
    script =
        exchange -> {
          exchange.getResponseHeaders().add("Content-Encoding", compressed ? "gzip" : "identity");
          exchange.sendResponseHeaders(200, 0);
          OutputStream raw = exchange.getResponseBody();
          try (OutputStream body = compressed ? new GZIPOutputStream(raw) : raw) {
            byte[] mebibyte = new byte[1 << 20];
            for (int sent = 0; sent <= Response.MAX_BYTES; sent += mebibyte.length) {
              body.write(mebibyte);
            }
          }
        };

    assertThat(get())
        .isEqualTo(new Reply.Failed("cannot read from " + url + ": " + Response.TOO_LARGE));
  }

  @Test
  void eachWarningIsKeptOnce() throws IOException {
    script =
        exchange -> {
          exchange.getResponseHeaders().add("Warning", "299 - \"use \\\"v2\\\"\", 299 - \"a, b\"");
          exchange.getResponseHeaders().add("Warning", "110 cache \"stale\"");
          send(exchange, 200, "{}");
        };
    ApiServer connection = connect();

    connection.get("/api");
    connection.get("/apis");

    assertThat(connection.warnings()).containsExactly("a, b", "use \"v2\"");
  }

  @Test
  void aTokenFileIsReadAgainOnceItsTokenHasExpired() throws IOException {
    Path file = Files.writeString(home.resolve("token"), "first");
    user.removeAll().put("tokenFile", file.toString());
    ApiServer connection = connect();
    connection.get("/api");
    script =
        exchange -> {
          boolean fresh = exchange.getRequestHeaders().getFirst("Authorization").endsWith("second");
          send(exchange, fresh ? 200 : 401, "{}");
        };

    Files.writeString(file, "second");

    assertThat(connection.get("/api")).isInstanceOf(Reply.Ok.class);
  }

  @ParameterizedTest
  @ValueSource(ints = {429, 503})
  void aBusyServerIsAskedAgain(int status) throws IOException {
    script = exchange -> sendWithPause(exchange, requests.size() < 3 ? status : 200, "0");

    assertThat(get()).isInstanceOf(Reply.Ok.class);
    assertThat(requests).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({"429, 0, 11", "429, 3600, 1", "429, soon, 1", "403, 0, 1"})
  void retriesEnd(int status, String pause, int attempts) throws IOException {
    script = exchange -> sendWithPause(exchange, status, pause);

    assertThat(get()).isEqualTo(new Reply.Refused(status, "slow down", true));
    assertThat(requests).hasSize(attempts);
  }

  @Test
  void retriesShareOneDeadline() throws IOException {
    script = exchange -> sendWithPause(exchange, 429, "1");
    timeout = Duration.ofMillis(1900);

    assertThat(get()).isNotInstanceOf(Reply.Ok.class);
    assertThat(requests).hasSizeLessThanOrEqualTo(2);
  }

  @Test
  void aRedirectIsNotFollowed() throws IOException {
    script =
        exchange -> {
          exchange.getResponseHeaders().add("Location", url + "/elsewhere");
          send(exchange, 302, "moved");
        };

    assertThat(get())
        .isEqualTo(new Reply.Refused(302, "HTTP 302 Found; brprep follows no redirect", false));
    assertThat(requests).hasSize(1);
  }

  @Test
  void aGatewaysPageIsNotRepeated() throws IOException {
    script = exchange -> send(exchange, 502, "<p>Authorization: Bearer hush");

    assertThat(get()).isEqualTo(new Reply.Refused(502, "HTTP 502 Bad Gateway", false));
    assertThat(requests).hasSize(1);
  }

  @Test
  void aServerThatHangsUpIsAskedAgain() throws IOException {
    script =
        exchange -> {
          if (requests.size() < 4) {
            throw new IOException("hanging up");
          }
          send(exchange, 200, "whole");
        };

    assertThat(((Reply.Ok) get()).body()).hasContent("whole");
  }

  @Test
  void aBodyThatIsCutShortFails() throws IOException {
    script =
        exchange -> {
          sendHalf(exchange);
          throw new IOException("hanging up");
        };

    assertThat(get())
        .isEqualTo(
            new Reply.Failed(
                "cannot read from " + url + ": the connection closed before the answer was whole"));
  }

  @Test
  void aBodyThatStallsTimesOut() throws IOException {
    script = ApiServerTest::sendHalf;
    timeout = Duration.ofMillis(500);

    assertThat(get()).isEqualTo(new Reply.Failed("no answer from " + url + " within 0.5s"));
  }

  @Test
  void aSilentServerTimesOut() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      url = "https://127.0.0.1:" + silent.getLocalPort();
      cluster.put("server", url);
      timeout = Duration.ofMillis(100);

      assertThat(get()).isEqualTo(new Reply.Failed("no answer from " + url + " within 0.1s"));
    }
  }

  @Test
  void aClosedPortIsNamed() throws IOException {
    server.stop(0);

    assertThat(get())
        .isEqualTo(new Reply.Failed("cannot read from " + url + ": connection refused"));
  }

  private Reply get() throws IOException {
    return connect().get("/api");
  }

  private ApiServer connect() throws IOException {
    String file = Files.writeString(home.resolve("config"), config.toString()).toString();
    return ApiServer.connect(Workstation.flags(file, "", timeout), Map.of(), line -> {});
  }

  private ObjectNode entry(String kind) {
    return config.putArray(kind + "s").addObject().put("name", "test").putObject(kind);
  }

  private static void sendWithPause(HttpExchange exchange, int status, String pause)
      throws IOException {
    exchange.getResponseHeaders().add("Retry-After", pause);
    send(exchange, status, BUSY);
  }

  private static void sendHalf(HttpExchange exchange) throws IOException {
    exchange.sendResponseHeaders(200, 2);
    exchange.getResponseBody().write('{');
    exchange.getResponseBody().flush();
  }

  private static void send(HttpExchange exchange, int status, String body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }
}
