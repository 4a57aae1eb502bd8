package io.brprep.internal.source.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import io.brprep.internal.source.client.http.Response;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.BufferUtil;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.commons.text.translate.JavaUnicodeEscaper;

/**
 * Passes a stream on in whole lines of ASCII. fabric8 decodes each piece by itself, which would
 * garble a character that is split between two, and follows a piece that has characters outside
 * ASCII with NULs, which would spoil the next event. In JSON, those characters can be escaped.
 */
final class WholeLines implements AsyncBody.Consumer<List<ByteBuffer>> {
  private final AsyncBody.Consumer<List<ByteBuffer>> next;
  private ByteArrayOutputStream unfinished = new ByteArrayOutputStream();

  WholeLines(AsyncBody.Consumer<List<ByteBuffer>> next) {
    this.next = next;
  }

  @Override
  public void consume(List<ByteBuffer> pieces, AsyncBody body) throws Exception {
    byte[] bytes = BufferUtil.toArray(pieces);
    if (unfinished.size() + bytes.length > Response.MAX_BYTES) {
      throw new IOException(Response.TOO_LARGE);
    }
    int end = Bytes.lastIndexOf(bytes, (byte) '\n') + 1;
    unfinished.write(bytes, 0, end);
    byte[] lines = {};
    if (end > 0) {
      lines = unfinished.toByteArray();
      unfinished = new ByteArrayOutputStream();
    }
    unfinished.write(bytes, end, bytes.length - end);
    next.consume(List.of(ByteBuffer.wrap(ascii(lines))), body);
  }

  private static byte[] ascii(byte[] utf8) {
    return JavaUnicodeEscaper.above(0x7f).translate(new String(utf8, UTF_8)).getBytes(UTF_8);
  }
}
