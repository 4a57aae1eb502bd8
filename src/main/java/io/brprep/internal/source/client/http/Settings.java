package io.brprep.internal.source.client.http;

import io.brprep.internal.core.UnusableException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a kubeconfig's values as Go does, where an absent value and an empty one are the same. */
public final class Settings {
  private Settings() {}

  public static Optional<String> given(@Nullable String value) {
    return Optional.ofNullable(value).filter(text -> !text.isEmpty());
  }

  public static <T> List<T> list(@Nullable List<T> values) {
    return values == null ? List.of() : values;
  }

  public static boolean isOn(@Nullable Boolean value) {
    return value != null && value;
  }

  /** The content of a setting that is either a path under {@code key} or inline under key-data. */
  public static Optional<byte[]> fileOrData(
      String key, @Nullable String file, @Nullable String data) {
    if (given(file).isPresent() && given(data).isPresent()) {
      throw new UnusableException(
          "the kubeconfig sets both %1$s and %1$s-data; keep one".formatted(key));
    }
    try {
      return given(data)
          .map(text -> Base64.getDecoder().decode(text.replaceAll("\\s", "")))
          .or(() -> given(file).map(path -> read(key, path)));
    } catch (IllegalArgumentException e) {
      throw new UnusableException("the kubeconfig's " + key + "-data is not base64", e);
    }
  }

  public static byte[] read(String what, String file) {
    try {
      return Files.readAllBytes(Path.of(file));
    } catch (IOException | InvalidPathException e) {
      String cause =
          e instanceof NoSuchFileException
              ? "no such file"
              : e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
      throw new UnusableException("cannot read %s %s: %s".formatted(what, file, cause), e);
    }
  }
}
