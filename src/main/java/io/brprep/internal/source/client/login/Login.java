package io.brprep.internal.source.client.login;

import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import io.brprep.internal.core.UnusableException;
import io.brprep.internal.source.client.http.Causes;
import io.brprep.internal.source.client.http.Deadline;
import io.brprep.internal.source.client.http.Reply;
import io.brprep.internal.source.client.http.Response;
import io.brprep.internal.source.client.http.Transport;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A signed-in transport, which is replaced when its credentials expire. Threads may share it. */
public final class Login {
  private static final int MAX_RETRIES = 10;

  /** A plugin whose answer did not help is not run again at once. */
  private static final Duration BETWEEN_RENEWALS = Duration.ofSeconds(3);

  private final Supplier<Credentials> signIn;
  private final Function<Credentials, Transport> open;
  private final Duration requestTimeout;
  private Credentials credentials;
  private volatile Transport transport;

  /** Until the server has accepted some credentials, a 401 means wrong ones, not expired ones. */
  private volatile boolean accepted;

  private @Nullable Deadline nextRenewal;

  public Login(
      Supplier<Credentials> signIn,
      Function<Credentials, Transport> open,
      Duration requestTimeout) {
    this.signIn = signIn;
    this.open = open;
    this.requestTimeout = requestTimeout;
    this.credentials = signIn.get();
    this.transport = open.apply(credentials);
  }

  public Transport transport() {
    return transport;
  }

  public Duration requestTimeout() {
    return requestTimeout;
  }

  /** From now on, a 401 means that the credentials have expired. */
  public void noteAccepted() {
    accepted = true;
  }

  /** Sends a GET, and once more with new credentials if the old ones have expired. */
  public Reply get(String pathAndQuery) {
    Transport first = transport;
    Reply reply = get(first, pathAndQuery);
    try {
      boolean expired = reply instanceof Reply.Refused refusal && refusal.isUnauthorized();
      return expired && renew(first) ? get(transport, pathAndQuery) : reply;
    } catch (UnusableException e) {
      return new Reply.Failed("the login has expired, and " + e.getMessage());
    }
  }

  /**
   * Signs in again after a 401, unless another thread has.
   *
   * @return whether there are other credentials to try
   * @throws UnusableException if signing in fails
   */
  public synchronized boolean renew(Transport refused) {
    if (refused != transport) {
      return true;
    }
    boolean tooSoon = nextRenewal != null && nextRenewal.allows(Duration.ZERO);
    if (!accepted || tooSoon) {
      return false;
    }
    try {
      Credentials fresh = signIn.get();
      if (fresh.equals(credentials)) {
        return false;
      }
      // A client certificate belongs to its connections, so they are replaced with it.
      transport = open.apply(fresh);
      credentials = fresh;
      return true;
    } finally {
      nextRenewal = Deadline.after(BETWEEN_RENEWALS);
    }
  }

  /** Leaves connections that have gone silent, which the JDK would go on using. */
  public synchronized void reconnect(Transport silent) {
    if (silent == transport) {
      transport = open.apply(credentials);
    }
  }

  private Reply get(Transport over, String pathAndQuery) {
    Deadline deadline = Deadline.after(requestTimeout);
    try {
      Response response = getWithRetries(over, pathAndQuery, deadline);
      if (response.head().code() != HTTP_UNAUTHORIZED) {
        noteAccepted();
      }
      return response.reply();
    } catch (TimeoutException e) {
      return new Reply.Failed("no answer from " + over + " within " + deadline);
    } catch (ExecutionException | IOException e) {
      return new Reply.Failed("cannot read from " + over + ": " + Causes.describe(e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new Reply.Failed("interrupted while waiting for " + over);
    }
  }

  private static Response getWithRetries(Transport over, String pathAndQuery, Deadline deadline)
      throws ExecutionException, InterruptedException, IOException, TimeoutException {
    for (int retry = 0; retry < MAX_RETRIES; retry++) {
      try {
        Response response = over.get(pathAndQuery, deadline);
        Optional<Duration> pause = Response.retryAfter(response.head()).filter(deadline::allows);
        if (pause.isEmpty()) {
          return response;
        }
        Thread.sleep(pause.get().toMillis());
      } catch (ExecutionException e) {
        if (!Causes.isHangUp(e)) {
          throw e;
        }
      }
    }
    return over.get(pathAndQuery, deadline);
  }
}
