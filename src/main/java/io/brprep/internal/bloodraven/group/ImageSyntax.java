package io.brprep.internal.bloodraven.group;

import com.google.common.base.Splitter;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The grammar of image references that container runtimes share, from the distribution project. */
public final class ImageSyntax {
  private static final int LONGEST_PATH = 255;

  /** Far beyond any reference that resolves. It bounds the work of the patterns. */
  private static final int LONGEST_REFERENCE = 1024;

  private static final String LABEL = "[a-zA-Z0-9]++(?:-++[a-zA-Z0-9]++)*+";
  private static final Pattern REGISTRY =
      Pattern.compile("(?:" + LABEL + "(?:\\." + LABEL + ")*+|\\[[a-fA-F0-9:]++])(?::[0-9]++)?");
  private static final Pattern PATH_PART =
      Pattern.compile("[a-z0-9]++(?:(?:__|[._]|-++)[a-z0-9]++)*+");
  private static final Pattern TAG = Pattern.compile("\\w[\\w.-]{0,127}");
  private static final Pattern HEX = Pattern.compile("[a-f0-9]++");
  private static final Map<String, Integer> DIGEST_LENGTHS =
      Map.of("sha256", 64, "sha384", 96, "sha512", 128);

  private ImageSyntax() {}

  /** Why no runtime takes the reference, if that is so. */
  public static Optional<String> fault(Image image) {
    String reference = image.reference();
    if (reference.length() > LONGEST_REFERENCE) {
      return Optional.of("it is too long");
    }
    if (reference.contains("://")) {
      return Optional.of("a reference has no scheme such as https://");
    }
    if (reference.chars().anyMatch(Character::isWhitespace)) {
      return Optional.of("it contains white space");
    }
    int at = reference.indexOf('@');
    String repository = new Image(reference).repository();
    String tag = reference.substring(repository.length(), at < 0 ? reference.length() : at);
    if (!tag.isEmpty() && !TAG.matcher(tag.substring(1)).matches()) {
      return Optional.of(
          "a tag is 1 to 128 letters, digits, dots, dashes and underscores, and begins with"
              + " neither dot nor dash");
    }
    if (at >= 0 && !isDigest(reference.substring(at + 1))) {
      return Optional.of("a digest is sha256: and 64 hexadecimal digits in lower case");
    }
    return repositoryFault(repository);
  }

  private static boolean isDigest(String digest) {
    int colon = digest.indexOf(':');
    String hex = digest.substring(colon + 1);
    return colon > 0
        && DIGEST_LENGTHS.getOrDefault(digest.substring(0, colon), -1) == hex.length()
        && HEX.matcher(hex).matches();
  }

  private static Optional<String> repositoryFault(String repository) {
    int slash = repository.indexOf('/');
    boolean hasRegistry = slash > 0 && REGISTRY.matcher(repository.substring(0, slash)).matches();
    String path = hasRegistry ? repository.substring(slash + 1) : repository;
    if (path.isEmpty()) {
      return Optional.of("it names no repository");
    }
    if (path.length() > LONGEST_PATH) {
      return Optional.of("a repository's name has at most 255 characters");
    }
    if (!path.equals(path.toLowerCase(Locale.ROOT))) {
      return Optional.of("a repository's name is in lower case");
    }
    return Splitter.on('/').splitToStream(path).allMatch(PATH_PART.asMatchPredicate())
        ? Optional.empty()
        : Optional.of(
            "a repository's name is letters and digits, joined by dots, dashes, underscores and"
                + " slashes");
  }
}
