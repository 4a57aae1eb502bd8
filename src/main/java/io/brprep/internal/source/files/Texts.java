package io.brprep.internal.source.files;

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
import java.nio.file.attribute.BasicFileAttributes;

/** Reads files and streams up to the limit. A failure is an {@link UnusableException}. */
final class Texts {
  private Texts() {}

  static String read(Path file) {
    try {
      var attributes = Files.readAttributes(file, BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        return read(Files.newInputStream(file)); // such as a pipe, whose size nobody knows
      }
      checkSize(attributes.size());
      return Documents.decode(Files.readAllBytes(file));
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Reads a stream to its end, and closes it. */
  static String read(InputStream stream) {
    try (stream) {
      byte[] bytes = stream.readNBytes(Limits.MAX_BYTES + 1);
      checkSize(bytes.length);
      return Documents.decode(bytes);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private static void checkSize(long bytes) {
    if (bytes > Limits.MAX_BYTES) {
      throw new UnusableException("larger than the limit of " + Limits.MAX_MEBIBYTES + " MiB");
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
