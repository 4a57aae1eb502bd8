package io.brprep.internal.source.client;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.source.client.http.Causes;
import io.brprep.internal.source.client.http.Reply;
import io.brprep.internal.source.client.http.Transport;
import io.brprep.internal.source.client.login.Login;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.net.HttpURLConnection;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows some objects until it is closed. fabric8's informer lists, watches, resumes and lists
 * again, on one thread, on which the listener is called too.
 *
 * <p>A client keeps the credentials and the connections that it was built with. So when the login
 * has been renewed or a connection has gone silent, a new client takes over and lists again.
 */
public final class Informer implements AutoCloseable {
  /** A page is parsed whole, before its objects are trimmed. */
  private static final long PAGE_SIZE = 100;

  private final ScheduledExecutorService thread =
      new ScheduledThreadPoolExecutor(
          1,
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("informer").build(),
          new ThreadPoolExecutor.DiscardPolicy()); // An answer may still arrive after the close.
  private final Login login;
  private final WatchedResource resource;
  private final InformerListener listener;
  private final InformerHealth health;
  private final Duration watchLength;
  private @Nullable Session session;

  /** The server is asked to end each watch request after {@code watchLength}. */
  Informer(Login login, WatchedResource resource, InformerListener listener, Duration watchLength) {
    this.login = login;
    this.resource = resource;
    this.listener = listener;
    this.health = new InformerHealth(listener, this::close);
    this.watchLength = watchLength;
    thread.execute(this::startSession);
  }

  @Override
  public synchronized void close() {
    thread.shutdownNow();
    endSession();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Failures reach the listener.
  private synchronized void startSession() {
    endSession();
    if (thread.isShutdown()) {
      return;
    }
    Transport transport = login.transport();
    try {
      session = new Session(transport);
      session.informer.start();
    } catch (UnknownHostException e) {
      health.failed("cannot read from " + transport + ": " + Causes.describe(e));
      thread.schedule(this::startSession, 1, TimeUnit.SECONDS);
    }
  }

  private void endSession() {
    if (session != null) {
      session.end();
      session = null;
    }
  }

  /** One client, and the informer that runs on it. */
  private final class Session
      implements ResourceEventHandler<GenericKubernetesResource>, InformerRequests.Observer {
    private final Transport transport;
    private final KubernetesClient client;
    private final SharedIndexInformer<GenericKubernetesResource> informer;
    private volatile boolean ended;
    private boolean listing = true;

    Session(Transport transport) throws UnknownHostException {
      this.transport = transport;
      var requests =
          new InformerRequests(transport, watchLength, login.requestTimeout(), this, this::later);
      client = transport.newClient(requests, InformerJson.serialization(resource), this::later);
      informer =
          resource
              .in(client)
              .withLimit(PAGE_SIZE)
              .runnableInformer(/* resync= */ 0)
              // With a state of its own, an informer watches only once onList has returned.
              .initialState(Stream.empty())
              .exceptionHandler(this::retriesAfter)
              .addEventHandler(this);
    }

    void end() {
      ended = true;
      informer.stop();
      client.close();
    }

    private void later(Runnable task) {
      thread.execute(
          () -> {
            if (!ended) {
              task.run();
            }
          });
    }

    @Override
    public void onBeforeList(String lastResourceVersion) {
      listing = true;
    }

    @Override
    public void onList(String resourceVersion, boolean remainedEmpty) {
      listing = false;
      listener.listed(informer.getStore().list().stream().map(InformerJson::takeTree).toList());
    }

    @Override
    public void onAdd(GenericKubernetesResource object) {
      if (!listing) {
        listener.stored(InformerJson.takeTree(object));
      }
    }

    @Override
    public void onUpdate(GenericKubernetesResource before, GenericKubernetesResource after) {
      onAdd(after);
    }

    @Override
    public void onDelete(GenericKubernetesResource object, boolean finalStateUnknown) {
      if (!listing) {
        listener.deleted(InformerJson.takeTree(object));
      }
    }

    @Override
    public void watchOpened() {
      login.noteAccepted();
      health.opened();
    }

    @Override
    public void refused(int code, String message) {
      var refusal = new Reply.Refused(code, message, /* isStatus= */ false);
      try {
        if (refusal.isUnauthorized() && login.renew(transport)) {
          startSession();
        } else {
          health.answered(refusal);
        }
      } catch (UnusableException e) {
        health.failed("the login has expired, and " + e.getMessage());
      }
    }

    @Override
    public void watchForbidden() {
      refused(HttpURLConnection.HTTP_FORBIDDEN, "this user cannot watch " + resource.plural());
    }

    @Override
    public void failed(Throwable failure) {
      health.failed("cannot read from " + transport + ": " + Causes.describe(failure));
    }

    @Override
    public void wentSilent() {
      health.failed("no answer from " + transport);
      login.reconnect(transport);
      startSession();
    }

    /** Only here does the body of an answer show: why a list is forbidden, or that it is none. */
    private boolean retriesAfter(boolean started, Throwable failure) {
      for (Throwable cause : Throwables.getCausalChain(failure)) {
        if (cause instanceof KubernetesClientException refusal && refusal.getStatus() != null) {
          if (refusal.getCode() == HttpURLConnection.HTTP_FORBIDDEN) {
            String message = refusal.getStatus().getMessage();
            later(() -> refused(HttpURLConnection.HTTP_FORBIDDEN, message));
          }
          return true;
        }
      }
      later(() -> health.failed("the answer is not what a Kubernetes API server sends"));
      return true;
    }
  }
}
