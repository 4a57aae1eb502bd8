package io.brprep.internal.core;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells which values of a group no report may show: those of the settings, variables and
 * annotations whose key says that they are secret. Only keys that the user chose count, so a field
 * that names a Secret stays visible.
 */
public final class SecretValues {
  /** What a message says in the place of such a value. */
  public static final String HIDDEN = "a hidden value";

  /** What a recording has in the place of one. It is valid as a label's value and as a licence. */
  public static final String MASK = "masked.in.recording";

  private static final FieldPath LICENSE = FieldPath.of("spec", "license");

  /** The fields in which the user chooses the keys, in lower case. */
  private static final List<String> FREE_FORM =
      List.of("mysqlconf", "annotations", "labels", "env", "args", "command", "httpheaders");

  /** Words that tell wherever they stand in a key, as in PGPASSWORD. */
  private static final Pattern TELLING =
      Pattern.compile(
          "passw(?:or)?d|pass.?phrase|pwd|secret|token|credential|authorization|bearer"
              + "|(?:api|access|account|auth|encryption|licen[cs]e|master|private|signing).?key"
              + "|connection.?string|data.?source.?name|sst.?auth");

  /** Words that tell only when they stand alone: "bypass" does not. */
  private static final Pattern TELLING_ALONE =
      Pattern.compile("(?i:(?<![a-z])(?:pass|pw|dsn|creds?)(?![a-z]))|[a-z]Pass(?![a-z])");

  /** The name of a Secret, and the size of a full-text token, are no secrets. */
  private static final Pattern HARMLESS = Pattern.compile("secret.?names?|token.?size");

  /** A key inside a text, as in a JSON annotation or in PASSWORD=value. */
  private static final Pattern INNER_KEY = Pattern.compile("([\\w.-]++)[\"'\\s]*+([=:]?)");

  /** A password between a colon and an at sign, as in a URL or in Go's DSN for MySQL. */
  private static final Pattern LOGIN_IN_URL = Pattern.compile(":[^\\s:@]++@(?!sha256:)");

  /** The name of a variable inside a text, whose value stands in a field beside it. */
  private static final Pattern INNER_NAME =
      Pattern.compile("\\bname[\"'\\s]*+:[\"'\\s]*+([\\w.-]++)");

  private static final Pattern QUERY_KEY = Pattern.compile("[?&]([\\w.-]++)=");

  /** A password before the host of a URL. */
  private static final Pattern LOGIN_BEFORE_HOST = Pattern.compile("://[^\\s/:@]*+:[^\\s/@]++@");

  /** An option whose value is the next word, as in {@code --password value}. */
  private static final Pattern OPTION_WITH_VALUE =
      Pattern.compile("(?<!\\S)-([\\w.-]++)\\s++(?=[^-])");

  /** MySQL's clients take a password right after -p. Go's programs have options such as -port=1. */
  private static final Pattern MYSQL_PASSWORD = Pattern.compile("(?<!\\S)-p(?![a-z.-]++=)\\S");

  private SecretValues() {}

  /** Whether a value at this place must stay out of every report. */
  public static boolean hides(FieldPath place, String value) {
    if (place.equals(LICENSE) || isSecretAddress(value)) {
      return true;
    }
    boolean secretKey = false;
    FieldPath at = place;
    while (!(at instanceof FieldPath.Root)) {
      if (at instanceof FieldPath.Field field) {
        if (isFreeForm(field.name()) && (secretKey || holdsSecret(value))) {
          return true;
        }
        // A variable's key is in a field beside its value, so every variable's value is hidden.
        secretKey |=
            isSecretKey(field.name())
                || (field.name().equals("value") && field.parent() instanceof FieldPath.Item);
        at = field.parent();
      } else if (at instanceof FieldPath.Item item) {
        at = item.parent();
      }
    }
    return false;
  }

  /** Whether a variable or a header says that it is secret, by its name or in its value. */
  public static boolean isSecretVariable(String name, String value) {
    return isSecretKey(name) || holdsSecret(value);
  }

  /** Whether an item of a container's command or arguments is secret, after the one before it. */
  public static boolean isSecretArgument(String previous, String argument) {
    Matcher option = OPTION_WITH_VALUE.matcher(previous + " " + argument);
    while (option.find()) {
      if (option.end() > previous.length() && isSecretKey(option.group(1))) {
        return true;
      }
    }
    return MYSQL_PASSWORD.matcher(argument).find();
  }

  /** These tell even in a field whose key brprep knows, such as an endpoint or a probe's path. */
  private static boolean isSecretAddress(String text) {
    return LOGIN_BEFORE_HOST.matcher(text).find() || namesSecret(QUERY_KEY, text);
  }

  private static boolean holdsSecret(String text) {
    return holdsSecretKey(text)
        || LOGIN_IN_URL.matcher(text).find()
        || (text.contains("value") && namesSecret(INNER_NAME, text));
  }

  private static boolean namesSecret(Pattern key, String text) {
    return key.matcher(text).results().anyMatch(match -> isSecretKey(match.group(1)));
  }

  private static boolean isFreeForm(String field) {
    return FREE_FORM.stream().anyMatch(field.toLowerCase(Locale.ROOT)::endsWith);
  }

  private static boolean isSecretKey(String key) {
    String words = HARMLESS.matcher(key.toLowerCase(Locale.ROOT)).replaceAll("");
    return TELLING.matcher(words).find() || TELLING_ALONE.matcher(key).find();
  }

  private static boolean holdsSecretKey(String text) {
    Matcher word = INNER_KEY.matcher(text);
    while (word.find()) {
      if (!word.group(2).isEmpty() && isSecretKey(word.group(1))) {
        return true;
      }
    }
    return false;
  }
}
