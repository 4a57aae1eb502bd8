package io.brprep.internal.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * A tree that is put away until it is needed. Built, it takes over ten times the memory of its
 * text; packed, less than the text.
 */
public final class PackedTree {
  private final byte[] deflatedJson;

  public PackedTree(JsonNode tree) {
    var bytes = new ByteArrayOutputStream();
    try (var out = new DeflaterOutputStream(bytes)) {
      out.write(tree.toString().getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    deflatedJson = bytes.toByteArray();
  }

  /** Builds the tree anew. */
  public JsonNode unpack() {
    try (var in = new InflaterInputStream(new ByteArrayInputStream(deflatedJson))) {
      return Documents.parse(new String(in.readAllBytes(), UTF_8)).get(0).root();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
