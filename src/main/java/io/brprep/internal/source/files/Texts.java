package io.brprep.internal.source.files;

import com.google.common.io.ByteStreams;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.document.Documents;
import io.brprep.internal.document.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads files and streams up to the limit. A failure is an {@link UnusableException}. */
final class Texts {
  private static final int LARGE = Limits.MAX_BYTES / 4;

  private Texts() {}

  static String read(Path file) {
    try {
      makeRoomFor(Files.size(file)); // a pipe has none, and is checked as it is read
      return read(Files.newInputStream(file));
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Reads a stream to its end, and closes it. */
  static String read(InputStream stream) {
    try (stream) {
      // A file's own stream would read it in one piece, and keep a native buffer of that size.
      byte[] bytes = ByteStreams.limit(stream, Limits.MAX_BYTES + 1).readAllBytes();
      makeRoomFor(bytes.length);
      return Documents.decode(bytes);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private static void makeRoomFor(long bytes) {
    if (bytes > Limits.MAX_BYTES) {
      throw new UnusableException("larger than the limit of " + Limits.MAX_MEBIBYTES + " MiB");
    }
    // Reading copies a text twice. The collector would leave those copies, and the previous input.
    if (bytes > LARGE) {
      System.gc();
    }
  }

  /** The JDK's messages repeat the resolved path, which is not the one that the user gave. */
  static UnusableException unreadable(IOException e) {
    if (e instanceof NoSuchFileException || e instanceof AccessDeniedException) {
      return new UnusableException(
          e instanceof NoSuchFileException ? "no such file or folder" : "permission denied", e);
    }
    return new UnusableException(
        "cannot be read: "
            + (e instanceof FileSystemException known ? known.getReason() : e.getMessage()),
        e);
  }
}
