package io.brprep.internal.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.brprep.testing.Command;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ServerWarningsTest {
  private static final String DISCOVERY =
      "{\"kind\": \"APIResourceList\", \"resources\": [{\"name\": \"mysqlfailovergroups\"}]}";

  @Test
  void wideShowsEachWarningOnceAndTextDoesNot(@TempDir Path home) throws IOException {
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", ServerWarningsTest::answer);
    server.start();
    String flag = "--server=http://127.0.0.1:" + server.getAddress().getPort();
    try {
      assertThat(Command.in(home).run(flag, "mfg/one", "-o", "wide").lines())
          .containsOnlyOnce("server warning: this version is deprecated");
      assertThat(Command.in(home).run(flag, "mfg/one").out())
          .contains("context: command-line")
          .doesNotContain("deprecated");
    } finally {
      server.stop(0);
    }
  }

  /** Serves one group, and forbids all else. */
  private static void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    boolean isGroup = path.endsWith("/mysqlfailovergroups/one");
    boolean isDiscovery = path.matches("/apis/shipstream\\.io/\\w+");
    try (exchange) {
      exchange.getResponseHeaders().add("Warning", "299 - \"this version is deprecated\"");
      exchange.sendResponseHeaders(isGroup || isDiscovery ? 200 : 403, 0);
      String body = isGroup ? Files.readString(Path.of("fixtures/good.json")) : DISCOVERY;
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }
}
