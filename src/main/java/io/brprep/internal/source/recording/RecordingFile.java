package io.brprep.internal.source.recording;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.source.files.Input;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Iterator;

/**
 * The file of a recording.
 *
 * @param name as the user gave it
 */
public record RecordingFile(String name, Path path) {
  private static final ObjectMapper JSON = new ObjectMapper();

  public static RecordingFile in(Path directory, String name) {
    if (name.equals(Input.STANDARD)) {
      throw new UnusableException("a recording is a file, not standard input or output");
    }
    try {
      return new RecordingFile(name, directory.resolve(name));
    } catch (InvalidPathException e) {
      throw new UnusableException(name + ": no file can have this name", e);
    }
  }

  Recording read() {
    try (JsonParser parser = JSON.createParser(Files.newInputStream(path))) {
      return RecordingReading.of(Cursor.at(SharedTrees.read(parser)));
    } catch (JacksonException e) {
      throw failure("it is cut short, or is no JSON", e);
    } catch (IOException e) {
      throw failure(cause(e), e);
    } catch (UnusableException e) {
      throw failure(String.valueOf(e.getMessage()), e);
    }
  }

  /** A reader finds the old file or the new one, never a part. Only the owner may read it. */
  void write(Recording recording) {
    try {
      Path target = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
      if (Files.exists(target) && !Files.isRegularFile(target)) {
        throw new IOException("it is no plain file");
      }
      // A temporary file is made with rights for its owner alone.
      Path draft = Files.createTempFile(target.getParent(), ".brprep-", ".tmp");
      try {
        try (Writer out = Files.newBufferedWriter(draft)) {
          print(RecordingWriting.of(recording), "", out);
          out.write('\n');
        }
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw failure("cannot write the recording: " + cause(e), e);
    }
  }

  /** Each Kubernetes object gets one line, so that a person can search the file. */
  private static void print(JsonNode value, String indent, Writer out) throws IOException {
    if (value.isEmpty() || value.has("metadata")) {
      out.write(JSON.writeValueAsString(value));
      return;
    }
    Iterator<String> names = value.fieldNames();
    String before = value.isObject() ? "{" : "[";
    for (JsonNode part : value) {
      out.write(before + "\n " + indent + (value.isObject() ? "\"" + names.next() + "\": " : ""));
      print(part, indent + " ", out);
      before = ",";
    }
    out.write("\n" + indent + (value.isObject() ? "}" : "]"));
  }

  /** The JDK's own message is often just the resolved path. */
  private static String cause(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    return e instanceof AccessDeniedException
        ? "permission denied"
        : String.valueOf(e.getMessage());
  }

  private UnusableException failure(String why, Exception cause) {
    return new UnusableException(name + ": " + why, cause);
  }
}
