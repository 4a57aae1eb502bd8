package io.brprep.internal.source.files;

import io.brprep.internal.core.UnusableException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** What {@code --exclude} leaves out of a folder. */
record Excludes(List<PathMatcher> globs) {
  static Excludes of(List<String> globs) {
    return new Excludes(globs.stream().flatMap(glob -> matchers(glob).stream()).toList());
  }

  /** A glob may match the path as it is printed, the path below the folder, or the name alone. */
  boolean match(Path shown, Path below) {
    for (PathMatcher glob : globs) {
      if (glob.matches(shown.normalize())
          || glob.matches(below)
          || glob.matches(below.getFileName())) {
        return true;
      }
    }
    return false;
  }

  /** As in a .gitignore, a leading {@code **}/ also stands for no folder at all. */
  private static List<PathMatcher> matchers(String given) {
    String glob = given.replaceFirst("^\\./", "").replaceFirst("(?<=.)/$", "");
    try {
      return Stream.of(glob, glob.replaceFirst("^\\*\\*/", ""))
          .distinct()
          .map(each -> FileSystems.getDefault().getPathMatcher("glob:" + each))
          .toList();
    } catch (PatternSyntaxException e) {
      throw new UnusableException(
          "--exclude " + given + " is not a glob: " + e.getDescription(), e);
    }
  }
}
