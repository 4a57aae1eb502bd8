package io.brprep.internal.source.client.http;

import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.function.Function;

/** What came of one request. */
public sealed interface Reply {
  /** Applies the function for this kind of reply. */
  <T> T fold(Function<Ok, T> ok, Function<Refused, T> refused, Function<Failed, T> failed);

  /** The whole body has arrived: reading it neither blocks nor fails. */
  record Ok(InputStream body) implements Reply {
    @Override
    public <T> T fold(
        Function<Ok, T> ok, Function<Refused, T> refused, Function<Failed, T> failed) {
      return ok.apply(this);
    }
  }

  /**
   * The answer was no.
   *
   * @param message that of the Status object, or else the name of the code
   * @param isStatus whether a Status object came; any other answer may be a gateway's
   */
  record Refused(int status, String message, boolean isStatus) implements Reply {
    @Override
    public <T> T fold(
        Function<Ok, T> ok, Function<Refused, T> refused, Function<Failed, T> failed) {
      return refused.apply(this);
    }

    public boolean isUnauthorized() {
      return status == HttpURLConnection.HTTP_UNAUTHORIZED;
    }

    public boolean isForbidden() {
      return status == HttpURLConnection.HTTP_FORBIDDEN;
    }

    public String explanation() {
      if (isUnauthorized()) {
        return "the server refused the login (Unauthorized); it may have expired";
      }
      if (isForbidden()) {
        // The server names the object first; without that, one reason serves all the Secrets.
        return "forbidden: " + message.replaceFirst("^.*? is forbidden: ", "");
      }
      return isStatus
          ? "the server answered " + status + ": " + message
          : "the answer was " + message + ", without a Status from the API server";
    }
  }

  /** No whole answer arrived. The message names the server and the cause. */
  record Failed(String message) implements Reply {
    @Override
    public <T> T fold(
        Function<Ok, T> ok, Function<Refused, T> refused, Function<Failed, T> failed) {
      return failed.apply(this);
    }
  }
}
