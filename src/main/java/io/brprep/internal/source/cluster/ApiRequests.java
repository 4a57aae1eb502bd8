package io.brprep.internal.source.cluster;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_GONE;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.source.client.http.Reply;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;

/** Sends GETs, and turns every way in which one can go wrong into a {@link Gap}. */
final class ApiRequests {
  /** After this many requests in a row without an answer, the rest are not made to wait too. */
  private static final int MOST_SILENCES = 16;

  private static final ObjectMapper JSON =
      new ObjectMapper(
          JsonFactory.builder().disable(JsonFactory.Feature.INTERN_FIELD_NAMES).build());

  private final Function<String, Reply> server;
  private final AtomicInteger silences = new AtomicInteger();

  /** Reads a body. */
  interface Body<T> {
    T read(JsonParser parser) throws IOException;
  }

  ApiRequests(Function<String, Reply> server) {
    this.server = server;
  }

  /** An object of this kind; known to be empty only if the server's own Status says 404. */
  Fact<Optional<JsonNode>> object(String path, String kind, String what) {
    return get(path, what, reply -> isStatus(reply, HTTP_NOT_FOUND), ofKind(kind));
  }

  /** A discovery document; known to be empty after any 404, which the caller has to confirm. */
  Fact<Optional<JsonNode>> discovery(String path, String kind, String what) {
    return get(
        path,
        what,
        reply -> reply instanceof Reply.Refused it && it.status() == HTTP_NOT_FOUND,
        ofKind(kind));
  }

  /** A page of a list; known to be empty if its continue token has expired. */
  <T> Fact<Optional<T>> page(String path, String what, Body<T> body) {
    return get(path, what, reply -> isStatus(reply, HTTP_GONE), body);
  }

  private static boolean isStatus(Reply reply, int code) {
    return reply instanceof Reply.Refused refusal && refusal.isStatus() && refusal.status() == code;
  }

  private static Body<JsonNode> ofKind(String kind) {
    return parser -> {
      JsonNode object = parser.readValueAsTree();
      if (object == null || !object.path("kind").asText().equals(kind)) {
        throw new IOException("no " + kind);
      }
      return object;
    };
  }

  private <T> Fact<Optional<T>> get(
      String path, String what, Predicate<Reply> meansEmpty, Body<T> body) {
    if (silences.get() >= MOST_SILENCES) {
      return failed(what, "the server has stopped answering");
    }
    Reply reply = server.apply(path);
    if (meansEmpty.test(reply)) {
      silences.set(0);
      return Fact.known(Optional.empty());
    }
    if (reply instanceof Reply.Failed) {
      silences.incrementAndGet();
    } else {
      silences.set(0);
    }
    return reply.fold(
        ok -> parsed(ok, what, body),
        refusal -> Fact.unknown(gap(refusal, what)),
        failure -> failed(what, failure.message()));
  }

  private static <T> Fact<Optional<T>> parsed(Reply.Ok reply, String what, Body<T> body) {
    try (JsonParser parser = JSON.createParser(reply.body())) {
      return Fact.known(Optional.of(body.read(parser)));
    } catch (IOException e) {
      // The parser's message quotes the body, which may be a Secret.
      return failed(what, "the answer is not what a Kubernetes API server sends");
    }
  }

  private static Gap gap(Reply.Refused refusal, String what) {
    Gap.Cause cause =
        switch (refusal.status()) {
          case HTTP_UNAUTHORIZED -> Gap.Cause.UNAUTHORIZED;
          case HTTP_FORBIDDEN -> Gap.Cause.FORBIDDEN;
          default -> Gap.Cause.FAILED;
        };
    return new Gap(cause, what, refusal.explanation());
  }

  static <T> Fact<T> failed(String what, String why) {
    return Fact.unknown(new Gap(Gap.Cause.FAILED, what, why));
  }
}
