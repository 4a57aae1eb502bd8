package io.brprep.internal.source.client;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Passes TCP connections on to a port on loopback, until a test breaks them. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final Set<Socket> silenced = ConcurrentHashMap.newKeySet();
  private volatile boolean down;

  Relay(int port) throws IOException {
    start(
        () -> {
          while (true) {
            accept(listener.accept(), port);
          }
        });
  }

  String url() {
    return "https://127.0.0.1:" + listener.getLocalPort();
  }

  /** Closes every connection, and each new one until {@link #restore}. */
  void cut() throws IOException {
    down = true;
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  void restore() {
    down = false;
  }

  /** Drops all that the present connections send, and leaves them open. */
  void silence() {
    silenced.addAll(sockets);
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
  }

  private void accept(Socket client, int port) throws IOException {
    if (down) {
      client.close();
      return;
    }
    Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
    sockets.add(client);
    sockets.add(server);
    start(() -> pump(client, server));
    start(() -> pump(server, client));
  }

  private void pump(Socket from, Socket to) throws IOException {
    byte[] buffer = new byte[8192];
    for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
      if (!silenced.contains(from)) {
        to.getOutputStream().write(buffer, 0, count);
      }
    }
    if (!silenced.contains(from)) {
      to.shutdownOutput();
    }
  }

  private interface Work {
    void run() throws IOException;
  }

  private static void start(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // That is how each of these threads ends.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
