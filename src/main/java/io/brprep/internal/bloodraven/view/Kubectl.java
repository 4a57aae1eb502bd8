package io.brprep.internal.bloodraven.view;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.brprep.internal.core.Shell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes the kubectl commands that a report offers, ready for a POSIX shell. */
public final class Kubectl {

  private Kubectl() {}

  /**
   * A command on one object, in the cluster that was read.
   *
   * @param verb brprep's own words, parted by spaces, with any flags of the command
   * @param operands what follows the object's name; none is taken for a flag
   */
  public static String command(
      Optional<ClusterOrigin> cluster,
      String namespace,
      String verb,
      String kind,
      String name,
      String... operands) {
    List<String> words = new ArrayList<>(Splitter.on(' ').splitToList(verb));
    words.add(kind);
    List<String> names = Stream.concat(Stream.of(name), Arrays.stream(operands)).toList();
    if (names.stream().anyMatch(Kubectl::looksLikeFlag)) {
      words.add("--");
    }
    words.addAll(names);
    return line(cluster, Optional.of(namespace), words);
  }

  /** Any command in the cluster that was read. The caller keeps names from passing for flags. */
  public static String line(
      Optional<ClusterOrigin> cluster, Optional<String> namespace, List<String> words) {
    List<String> all = new ArrayList<>(List.of("kubectl"));
    cluster.stream()
        .flatMap(origin -> origin.flags().stream())
        .filter(flag -> !flag.value().isEmpty())
        .forEach(flag -> all.addAll(flag(flag.name(), flag.value())));
    namespace.ifPresent(name -> all.addAll(flag("-n", name)));
    all.addAll(words);
    return all.stream().map(Shell::word).collect(joining(" "));
  }

  private static List<String> flag(String name, String value) {
    return looksLikeFlag(value) ? List.of(name + "=" + value) : List.of(name, value);
  }

  private static boolean looksLikeFlag(String word) {
    return word.startsWith("-");
  }
}
