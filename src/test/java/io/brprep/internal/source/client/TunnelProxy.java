package io.brprep.internal.source.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An HTTP proxy on loopback that leads every CONNECT to one port there, whatever it asks for. */
final class TunnelProxy implements AutoCloseable {
  /** The head of each request. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final int targetPort;
  private volatile String requiredInHead = "";

  TunnelProxy(int targetPort) throws IOException {
    this.targetPort = targetPort;
    start(
        () -> {
          while (true) {
            Socket client = listener.accept();
            start(() -> serve(client));
          }
        });
  }

  String address() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  void require(String userAndPassword) {
    requiredInHead = "Basic " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }

  private void serve(Socket client) throws IOException {
    try (client) {
      String head = readHead(client.getInputStream());
      requests.add(head);
      if (!head.contains(requiredInHead)) {
        answer(
            client,
            "407 Proxy Authentication Required",
            "Proxy-Authenticate: Basic realm=test",
            "Content-Length: 0");
        return;
      }
      try (Socket target = new Socket(InetAddress.getLoopbackAddress(), targetPort)) {
        answer(client, "200 OK");
        start(() -> target.getInputStream().transferTo(client.getOutputStream()));
        client.getInputStream().transferTo(target.getOutputStream());
      }
    }
  }

  private static void answer(Socket client, String... head) throws IOException {
    client
        .getOutputStream()
        .write(("HTTP/1.1 " + String.join("\r\n", head) + "\r\n\r\n").getBytes(UTF_8));
  }

  private static String readHead(InputStream input) throws IOException {
    StringBuilder head = new StringBuilder();
    for (int next; head.indexOf("\r\n\r\n") < 0 && (next = input.read()) >= 0; ) {
      head.append((char) next);
    }
    return head.toString();
  }

  private void start(SocketTask task) {
    threads.execute(
        () -> {
          try {
            task.run();
          } catch (IOException closed) {
            // Each task ends when one of its sockets is closed.
          }
        });
  }

  private interface SocketTask {
    void run() throws IOException;
  }
}
