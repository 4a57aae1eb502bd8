package io.brprep.internal.source.client.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Ints;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPInputStream;

/** A whole HTTP response, and what it means. */
public final class Response {
  /** The most that one answer may hold, before or after it is decompressed. */
  public static final int MAX_BYTES = 64 << 20;

  public static final String TOO_LARGE = "the answer is larger than the limit of 64 MiB";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int GZIP_BUFFER = 64 << 10;
  private static final int MAX_STATUS_BYTES = 1 << 20;

  private final HttpResponse<?> head;
  private final byte[] received;

  Response(HttpResponse<?> head, byte[] received) {
    this.head = head;
    this.received = received;
  }

  public HttpResponse<?> head() {
    return head;
  }

  /** Passes a body on, and fails once it has grown too large. */
  public static AsyncBody.Consumer<List<ByteBuffer>> bounded(
      AsyncBody.Consumer<List<ByteBuffer>> next) {
    var size = new AtomicLong();
    return (chunks, body) -> {
      chunks.forEach(chunk -> size.addAndGet(chunk.remaining()));
      if (size.get() > MAX_BYTES) {
        throw new IOException(TOO_LARGE);
      }
      next.consume(chunks, body);
    };
  }

  /** The pause that a busy or restarting server asks for. */
  public static Optional<Duration> retryAfter(HttpResponse<?> head) {
    return Optional.ofNullable(head.header("Retry-After"))
        .filter(unused -> head.code() == 429 || head.code() >= 500)
        .map(Ints::tryParse)
        .filter(seconds -> seconds >= 0)
        .map(Duration::ofSeconds);
  }

  public Reply reply() throws IOException {
    int code = head.code();
    if (code == 200) {
      requireBoundedBody();
      return new Reply.Ok(body());
    }
    String name = "HTTP " + code + " " + head.message();
    if (code / 100 == 3) {
      return new Reply.Refused(code, name + "; brprep follows no redirect", /* isStatus= */ false);
    }
    // Any page but a Status is a gateway's, and may echo the request with its credentials.
    Optional<JsonNode> status = status();
    String message =
        status.flatMap(it -> Settings.given(it.path("message").textValue())).orElse(name);
    return new Reply.Refused(code, message, status.isPresent());
  }

  private Optional<JsonNode> status() {
    try (InputStream body = ByteStreams.limit(body(), MAX_STATUS_BYTES)) {
      return Optional.of(JSON.readTree(body))
          .filter(it -> it.path("kind").asText().equals("Status"))
          .filter(it -> it.path("code").asInt(head.code()) == head.code());
    } catch (IOException notJson) {
      return Optional.empty();
    }
  }

  /** Measures the body without keeping it, so one that expands without end costs no memory. */
  private void requireBoundedBody() throws IOException {
    try (InputStream body = body()) {
      if (isCompressed()
          && ByteStreams.exhaust(ByteStreams.limit(body, MAX_BYTES + 1L)) > MAX_BYTES) {
        throw new IOException(TOO_LARGE);
      }
    }
  }

  private boolean isCompressed() {
    return "gzip".equalsIgnoreCase(head.header("Content-Encoding"));
  }

  private InputStream body() throws IOException {
    InputStream bytes = new ByteArrayInputStream(received);
    return isCompressed() ? new GZIPInputStream(bytes, GZIP_BUFFER) : bytes;
  }
}
