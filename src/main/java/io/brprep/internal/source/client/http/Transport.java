package io.brprep.internal.source.client.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.base.CharMatcher;
import com.google.common.base.Stopwatch;
import io.brprep.internal.core.UnusableException;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.BufferUtil;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.fabric8.kubernetes.client.utils.HttpClientUtils;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;

/**
 * The way to the server, with one set of credentials. It sends single GET requests through
 * fabric8's HTTP layer, with no retries and no redirects, and builds the clients of informers.
 */
public final class Transport {
  /** The API server follows a 401 with GOAWAY, on which older JDKs drop the answer. */
  private static final boolean HTTP2 = Runtime.version().feature() >= 25;

  private static final long HEAD_START_MILLIS = 100;

  /** An informer doubles the pause after each failure, up to 32 times this. */
  private static final int FIRST_PAUSE_MILLIS = 60;

  private static final int WITHOUT_END = -1;
  private static final CharMatcher PRINTABLE_ASCII = CharMatcher.inRange(' ', '~');

  private final Endpoint server;
  private final Optional<Endpoint> proxy;
  private final SSLContext tls;
  private final Map<String, List<String>> headers;
  private final Exchanges exchanges;
  private final HttpClient client;
  private final AtomicBoolean used = new AtomicBoolean();
  private final CountDownLatch connected;

  public Transport(
      Endpoint server,
      Optional<Endpoint> proxy,
      SSLContext tls,
      Map<String, List<String>> headers,
      Exchanges exchanges) {
    headers.forEach(Transport::requireSendable);
    this.server = server;
    this.proxy = proxy;
    this.tls = tls;
    this.headers = Map.copyOf(headers);
    this.exchanges = exchanges;
    if (server.hasUnderscore()) {
      allowHostHeader();
    }

    this.connected = new CountDownLatch(isMultiplexed() ? 1 : 0);
    this.client = httpClient(/* retries= */ 0).build();
  }

  /**
   * A client with connections of its own. Its requests get no header but by the interceptor, and
   * fabric8 neither reads a kubeconfig nor refreshes a token for it.
   */
  public KubernetesClient newClient(
      Interceptor interceptor, KubernetesSerialization serialization, Executor tasks)
      throws UnknownHostException {
    Config config = Config.empty();
    config.setMasterUrl(server.resolve("/"));
    config.setOnlyHttpWatches(true);
    config.setWatchReconnectInterval(FIRST_PAUSE_MILLIS);
    config.setRequestTimeout(0);
    return new KubernetesClientBuilder()
        .withConfig(config)
        .withKubernetesSerialization(serialization)
        .withTaskExecutor(tasks)
        .withHttpClientFactory(
            new HttpClient.Factory() {
              @Override
              public HttpClient.Builder newBuilder(Config unused) {
                return newBuilder();
              }

              @Override
              public HttpClient.Builder newBuilder() {
                return httpClient(WITHOUT_END).addOrReplaceInterceptor("brprep", interceptor);
              }
            })
        .build();
  }

  public void addHeaders(BasicBuilder request) {
    headers.forEach((name, values) -> values.forEach(value -> request.header(name, value)));
    if (server.hasUnderscore()) {
      request.setHeader("Host", server.authority());
    }
  }

  public Exchanges exchanges() {
    return exchanges;
  }

  private HttpClient.Builder httpClient(int retries) {
    HttpClient.Builder builder = factory(tls).newBuilder();
    builder.tag(
        new RequestConfigBuilder()
            .withRequestRetryBackoffLimit(retries)
            .withRequestRetryBackoffInterval(FIRST_PAUSE_MILLIS)
            .build());
    proxy.ifPresentOrElse(
        it -> route(builder, it), () -> builder.proxyType(HttpClient.ProxyType.DIRECT));
    return isMultiplexed() ? builder : builder.preferHttp11();
  }

  private boolean isMultiplexed() {
    return HTTP2 && server.isTls() && !server.hasUnderscore();
  }

  public Response get(String pathAndQuery, Deadline deadline)
      throws ExecutionException, InterruptedException, IOException, TimeoutException {
    List<ByteBuffer> chunks = Collections.synchronizedList(new ArrayList<>());
    HttpResponse<AsyncBody> head =
        send(
            pathAndQuery,
            deadline,
            Response.bounded(
                (next, body) -> {
                  chunks.addAll(next);
                  body.consume();
                }));
    if (head.code() == HttpURLConnection.HTTP_PROXY_AUTH) { // The JDK gives this one no body.
      throw new IOException("the proxy wants a valid user name and password");
    }
    try {
      head.body().consume();
      deadline.await(head.body().done());
    } catch (TimeoutException e) {
      head.body().cancel();
      throw e;
    }
    return new Response(head, BufferUtil.toArray(chunks));
  }

  private HttpResponse<AsyncBody> send(
      String pathAndQuery, Deadline deadline, AsyncBody.Consumer<List<ByteBuffer>> consumer)
      throws ExecutionException, InterruptedException, TimeoutException {
    // Requests that start together each open a connection, so the first goes ahead to open one.
    if (used.getAndSet(true)) {
      connected.await(HEAD_START_MILLIS, MILLISECONDS);
    }
    try {
      return deadline.await(start(pathAndQuery, consumer));
    } finally {
      connected.countDown();
    }
  }

  private CompletableFuture<HttpResponse<AsyncBody>> start(
      String pathAndQuery, AsyncBody.Consumer<List<ByteBuffer>> consumer) {
    HttpRequest.Builder request = client.newHttpRequestBuilder();
    try {
      request.uri(server.resolve(pathAndQuery));
    } catch (UnknownHostException e) {
      return CompletableFuture.failedFuture(e);
    }
    addHeaders(request);
    Stopwatch clock = Stopwatch.createStarted();
    return client
        .consumeBytes(request.build(), consumer)
        .whenComplete(
            (head, failure) -> {
              if (failure == null) {
                exchanges.answered(server + pathAndQuery, head, clock.elapsed());
              } else {
                exchanges.failed(server + pathAndQuery, failure, clock.elapsed());
              }
            });
  }

  /** The server and the way to it, for a message. */
  @Override
  public String toString() {
    return server + proxy.map(it -> " through the proxy " + it).orElse("");
  }

  private static JdkHttpClientFactory factory(SSLContext tls) {
    return new JdkHttpClientFactory() {
      @Override
      protected void additionalConfig(java.net.http.HttpClient.Builder builder) {
        builder.sslContext(tls);
      }
    };
  }

  private static void route(HttpClient.Builder builder, Endpoint proxy) {
    builder.proxyAddress(InetSocketAddress.createUnresolved(proxy.host(), proxy.port()));
    if (proxy.login().isPresent()) {
      String login = proxy.login().get();
      // By default the JDK drops Basic credentials from CONNECT. It reads this once, on first use.
      System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
      builder.proxyAuthorization(
          HttpClientUtils.basicCredentials(login.contains(":") ? login : login + ":"));
    }
  }

  /** The request goes to the server's address, and its name into a header that the JDK guards. */
  private void allowHostHeader() {
    if (proxy.isPresent()) {
      throw new UnusableException(
          "cannot reach "
              + this
              + ": a host with an underscore is not supported behind a proxy; use its address and"
              + " --tls-server-name");
    }
    System.setProperty("jdk.httpclient.allowRestrictedHeaders", "host");
  }

  /** The JDK would garble such a value, or quote it in an exception. */
  private static void requireSendable(String header, List<String> values) {
    if (!values.stream().allMatch(PRINTABLE_ASCII::matchesAllOf)) {
      throw new UnusableException(
          "the value for the "
              + header
              + " header has a character outside printable ASCII, which is not supported");
    }
  }
}
