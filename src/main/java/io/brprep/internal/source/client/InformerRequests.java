package io.brprep.internal.source.client;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_GONE;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import io.brprep.internal.source.client.http.Response;
import io.brprep.internal.source.client.http.Transport;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.Interceptor;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Sees the requests of one informer, and tells how they fare, which an informer keeps to itself.
 *
 * <p>A connection that a VPN or a NAT has dropped is as quiet as a watch of idle objects. So the
 * server is asked to end each watch after a set time, and one that outlasts it is taken as dead.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The informer waits on the same answers.
final class InformerRequests implements Interceptor {
  private final Transport transport;
  private final Duration watchLength;
  private final Duration listTimeout;
  private final Observer observer;
  private final Executor observersThread;
  private final Map<HttpRequest, Sent> unanswered = new ConcurrentHashMap<>();

  /** Is told how each request fares. */
  interface Observer {
    void watchOpened();

    void watchForbidden();

    void refused(int code, String message);

    void failed(Throwable failure);

    void wentSilent();
  }

  /** A request under way. {@code end} completes with the last byte of its answer. */
  private record Sent(Stopwatch clock, CompletableFuture<Void> end) {}

  /** A {@code listTimeout} of zero is none. */
  InformerRequests(
      Transport transport,
      Duration watchLength,
      Duration listTimeout,
      Observer observer,
      Executor observersThread) {
    this.transport = transport;
    this.watchLength = watchLength;
    this.listTimeout = listTimeout;
    this.observer = observer;
    this.observersThread = observersThread;
  }

  @Override
  public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
    transport.addHeaders(builder);
    builder.setHeader("Accept-Encoding", "identity"); // fabric8 does not decompress.
    String length = "timeoutSeconds=" + watchLength.toSeconds();
    builder.uri(URI.create(request.uri().toString().replaceFirst("timeoutSeconds=\\d+", length)));
  }

  @Override
  public AsyncBody.Consumer<List<ByteBuffer>> consumer(
      AsyncBody.Consumer<List<ByteBuffer>> consumer, HttpRequest request) {
    var sent = new Sent(Stopwatch.createStarted(), new CompletableFuture<>());
    unanswered.put(request, sent);
    Duration limit = isWatch(request) ? watchLength.multipliedBy(3).dividedBy(2) : listTimeout;
    if (!limit.isZero()) {
      sent.end().orTimeout(limit.toMillis(), MILLISECONDS);
    }
    sent.end().whenComplete((unused, failure) -> ended(failure));
    return isWatch(request) ? new WholeLines(consumer) : Response.bounded(consumer);
  }

  @Override
  public void after(
      HttpRequest request,
      HttpResponse<?> response,
      AsyncBody.Consumer<List<ByteBuffer>> consumer) {
    Sent sent = unanswered.remove(request);
    if (sent == null) {
      return;
    }
    transport.exchanges().answered(request.uri().toString(), response, sent.clock().elapsed());
    if (response.code() == HTTP_OK && response.body() instanceof AsyncBody body) {
      body.done().thenRun(() -> sent.end().complete(null));
      body.done().exceptionally(failure -> endWith(sent, failure));
    } else {
      sent.end().complete(null);
    }
    observersThread.execute(() -> tell(isWatch(request), response));
  }

  /** An informer tries again as soon as it has a refusal, so it gets this one late. */
  @Override
  public CompletableFuture<Boolean> afterFailure(
      BasicBuilder builder, HttpResponse<?> response, RequestTags tags) {
    long pause = Response.retryAfter(response).orElse(Duration.ZERO).toMillis();
    return new CompletableFuture<Boolean>().completeOnTimeout(false, pause, MILLISECONDS);
  }

  /** fabric8 gives the request as it was before {@link #before}, but only one is under way. */
  @Override
  public void afterConnectionFailure(HttpRequest original, Throwable failure) {
    unanswered.forEach(
        (request, sent) -> {
          unanswered.remove(request);
          transport.exchanges().failed(request.uri().toString(), failure, sent.clock().elapsed());
          endWith(sent, failure);
        });
  }

  private void tell(boolean isWatch, HttpResponse<?> response) {
    int code = response.code();
    if (code != HTTP_OK && code != HTTP_FORBIDDEN && code != HTTP_GONE) {
      observer.refused(code, "HTTP " + code + " " + response.message());
    } else if (isWatch && code == HTTP_OK) {
      observer.watchOpened();
    } else if (isWatch && code == HTTP_FORBIDDEN) {
      observer.watchForbidden();
    }
  }

  private void ended(@Nullable Throwable failure) {
    if (failure == null || Throwables.getRootCause(failure) instanceof CancellationException) {
      return;
    }
    boolean silent = Throwables.getRootCause(failure) instanceof TimeoutException;
    observersThread.execute(silent ? observer::wentSilent : () -> observer.failed(failure));
  }

  private static @Nullable Void endWith(Sent sent, Throwable failure) {
    sent.end().completeExceptionally(failure);
    return null;
  }

  private static boolean isWatch(HttpRequest request) {
    return ("&" + request.uri().getRawQuery()).contains("&watch=true");
  }
}
