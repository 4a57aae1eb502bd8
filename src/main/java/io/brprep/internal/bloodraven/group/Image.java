package io.brprep.internal.bloodraven.group;

import io.brprep.internal.mysql.MysqlVersion;
import io.brprep.internal.mysql.VersionMove;
import java.util.Optional;
import java.util.regex.Pattern;

/** A container image reference: {@code [registry[:port]/]name[:tag][@digest]}. */
public record Image(String reference) {
  private static final Pattern BARE_TAG = Pattern.compile("\\w[\\w.-]*");

  private static final Pattern TARGET =
      Pattern.compile(
          "([A-Za-z0-9.-]+(:[0-9]+)?/)?([a-z0-9][a-z0-9._/-]*)?(:"
              + BARE_TAG
              + ")?(@sha[0-9]+:\\p{XDigit}{64,})?");

  /** Docker Hub's official image, also as the mirrors of its whole library name it. */
  private static final Pattern OFFICIAL =
      Pattern.compile("(?:(?:index\\.|registry-1\\.)?docker\\.io/|(?:.*/)?library/)?mysql");

  /** Whether a text has the form of something that {@link #retarget} takes. */
  public static boolean isTarget(String text) {
    return BARE_TAG.matcher(text).matches() || TARGET.matcher(text).matches();
  }

  public String repository() {
    String named = withoutDigest();
    int colon = named.lastIndexOf(':');
    return colon > named.lastIndexOf('/') ? named.substring(0, colon) : named;
  }

  public Optional<String> tag() {
    String rest = withoutDigest().substring(repository().length());
    return rest.length() > 1 ? Optional.of(rest.substring(1)) : Optional.empty();
  }

  public Optional<String> digest() {
    int at = reference.indexOf('@');
    return at < 0 ? Optional.empty() : Optional.of(reference.substring(at + 1));
  }

  /** Whether it names a registry, as an image that is not Docker Hub's must. */
  public boolean hasRegistry() {
    String first = repository().substring(0, Math.max(0, repository().indexOf('/')));
    return first.contains(".") || first.contains(":") || first.equals("localhost");
  }

  public boolean isOfficialMysql() {
    return OFFICIAL.matcher(repository()).matches();
  }

  public boolean isFloating() {
    return !reference.contains("@") && tag().filter(tag -> tag.contains(".")).isEmpty();
  }

  /** Whether the tag may come to name a later build, as {@code 9.7} does with each patch. */
  public boolean mayMove() {
    return !reference.contains("@")
        && (isFloating() || version().filter(version -> version.patch().isEmpty()).isPresent());
  }

  public Optional<MysqlVersion> version() {
    return tag().flatMap(MysqlVersion::ofTag);
  }

  /** What it means to start another image on this one's data. */
  public VersionMove moveTo(Image next) {
    return VersionMove.betweenTags(tag().orElse(""), next.tag().orElse(""));
  }

  /** The image that a user means by {@code target}: a bare tag or digest keeps the repository. */
  public Image retarget(String target) {
    if (target.startsWith("sha256:")) {
      return new Image(repository() + "@" + target);
    }
    if (target.startsWith("@") || target.startsWith(":")) {
      return new Image(repository() + target);
    }
    boolean namesRepository = ("/" + repository()).endsWith("/" + target);
    return BARE_TAG.matcher(target).matches() && !namesRepository
        ? new Image(repository() + ":" + target)
        : new Image(target);
  }

  private String withoutDigest() {
    int at = reference.indexOf('@');
    return at < 0 ? reference : reference.substring(0, at);
  }

  @Override
  public String toString() {
    return reference;
  }
}
