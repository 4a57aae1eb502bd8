package io.brprep.internal.source.client.http;

import com.google.common.base.Splitter;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The environment variables of a run. An empty variable counts as unset. */
public record Environment(Map<String, String> variables) {
  private static final boolean WINDOWS = File.separatorChar == '\\';

  public Environment {
    Map<String, String> copy = new TreeMap<>(WINDOWS ? String.CASE_INSENSITIVE_ORDER : null);
    copy.putAll(variables);
    variables = copy;
  }

  /** The first of these variables that is set. */
  public Optional<String> get(String... names) {
    return Stream.of(names)
        .flatMap(name -> Settings.given(variables.get(name)).stream())
        .findFirst();
  }

  /** The entries of a variable like PATH. */
  public List<String> list(String name) {
    return Splitter.on(File.pathSeparatorChar).omitEmptyStrings().splitToList(get(name).orElse(""));
  }

  public Optional<String> home() {
    return WINDOWS ? windowsHome() : get("HOME");
  }

  /**
   * kubectl takes the first candidate with a kubeconfig; else, in another order, one that exists.
   */
  Optional<String> windowsHome() {
    Optional<String> home = get("HOME");
    Optional<String> profile = get("USERPROFILE");
    Optional<String> drive = get("HOMEDRIVE").flatMap(it -> get("HOMEPATH").map(it::concat));
    return first(Stream.of(home, drive, profile), it -> new File(it, ".kube/config").exists())
        .or(() -> first(Stream.of(home, profile, drive), it -> new File(it).isDirectory()));
  }

  private static Optional<String> first(Stream<Optional<String>> folders, Predicate<String> test) {
    return folders.flatMap(Optional::stream).filter(test).findFirst();
  }
}
